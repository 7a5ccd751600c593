//! Learns game bots from recordings of people.
