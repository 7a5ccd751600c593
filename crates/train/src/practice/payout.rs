//! Hands out the rewards for what has happened at a table.

use super::habits::Prices;
use super::lineup::Role;
use super::missiles::Launch;
use super::table::Table;
use super::{Report, reward};
use fragmime_bot::Shooting;
use fragmime_bot::weapons::{Class, shot_s};
use fragmime_core::{Cause, Event, EventKind, PlayerId, WeaponId};

impl Table<'_> {
    /// After each tick.
    pub fn pay(&mut self, prices: &Prices, report: &mut Report, shooting: &mut Shooting) {
        let (rewards, rules) = (&self.stage.bot.config.rewards, self.stage.terrain.rules);
        for at in 0..self.environment.events().len() {
            let event = self.environment.events()[at];
            let before = |id: PlayerId| self.players[id.index()].inventory;
            let payments = reward::of_event(
                event.kind,
                (rewards, rules),
                |a, b| self.are_opponents(a, b),
                before,
            );
            for (id, reward) in payments.into_iter().flatten() {
                self.pay_hands(id, reward, &event);
                // Goals are paid by the difference, or both sides would gain by meeting all the time.
                self.pay_goals(id, reward / 2.0, -1.0);
            }
            match event.kind {
                EventKind::Shot { player, weapon } if self.learns(player) => {
                    self.note_shot(player, weapon, event.time_ms, prices, shooting);
                }
                EventKind::Damage {
                    victim,
                    attacker: Some(attacker),
                    amount: 1..,
                    cause: Cause::Weapon(weapon),
                    ..
                } if self.learns(attacker) && self.are_opponents(attacker, victim) => {
                    let spec = rules.game.weapon(weapon);
                    shooting.hits[Class::of(spec) as usize] += 1.0;
                    self.pay_hands(attacker, -prices.of_hit(spec), &event);
                }
                EventKind::Death { victim, killer, .. } => self.note_death(victim, killer, report),
                EventKind::Pickup { player, item, origin } => {
                    self.timers.taken(self.lineup.rules, (item, origin), event.time_ms);
                    let control =
                        reward::control(rules, item, &self.players[player.index()].inventory);
                    self.pay_goals(player, rewards.control * control, 0.0);
                }
                _ => {}
            }
        }
    }

    fn learns(&self, player: PlayerId) -> bool {
        self.lineup.roles[player.index()] == Role::Learner
    }

    fn are_opponents(&self, one: PlayerId, other: PlayerId) -> bool {
        self.lineup.side(one.index()) != self.lineup.side(other.index())
    }

    /// What a player's own missile did goes to the step that fired it.
    fn pay_hands(&mut self, player: PlayerId, reward: f32, event: &Event) {
        let experience = &mut self.players[player.index()].experience;
        let fired_in = match event.kind {
            EventKind::Damage {
                victim, attacker: Some(by), cause: Cause::Weapon(weapon), ..
            }
            | EventKind::Death { victim, killer: Some(by), cause: Cause::Weapon(weapon) }
                if by == player =>
            {
                let point = self.environment.viewer(victim).body.origin;
                experience.missiles.culprit(self.lineup.rules.game, weapon, point, event.time_ms)
            }
            _ => None,
        };
        match fired_in {
            Some(step) => experience.steps[step].rewards[0] += reward,
            None => experience.earn([reward, 0.0]),
        }
    }

    /// The player's teammates divide as much again among them, and so do the opponents, times `rivalry`.
    fn pay_goals(&mut self, player: PlayerId, reward: f32, rivalry: f32) {
        let (lineup, count) = (&self.lineup, self.players.len());
        let is_ally = |seat: usize| lineup.side(seat) == lineup.side(player.index());
        let allies = (0..count).filter(|&seat| is_ally(seat)).count();
        for (seat, other) in self.players.iter_mut().enumerate() {
            let share = match is_ally(seat) {
                true if seat == player.index() => 1.0,
                true => self.stage.bot.config.rewards.teammates / (allies - 1) as f32,
                false => rivalry / (count - allies) as f32,
            };
            other.experience.earn([0.0, reward * share]);
        }
    }

    fn note_shot(
        &mut self,
        player: PlayerId,
        weapon: WeaponId,
        time_ms: u32,
        prices: &Prices,
        shooting: &mut Shooting,
    ) {
        let spec = self.lineup.rules.game.weapon(weapon);
        let experience = &mut self.players[player.index()].experience;
        if let Some(last) = experience.steps.last().filter(|_| spec.splash > 0.0) {
            let (origin, step) = (last.origin, experience.steps.len() - 1);
            experience.missiles.launch(Launch { weapon, time_ms, origin, step });
        }
        // To fire more, a bot must also fetch the weapon and its ammunition.
        experience.earn([-prices.of_shot(spec), -prices.of_fire(spec)]);
        shooting.shots[Class::of(spec) as usize] += 1.0;
        shooting.firing_s[Class::of(spec) as usize] += shot_s(spec);
    }

    fn note_death(&mut self, victim: PlayerId, killer: Option<PlayerId>, report: &mut Report) {
        match killer.filter(|&killer| self.are_opponents(killer, victim)) {
            Some(killer) => report.kills += f32::from(self.learns(killer)),
            None => report.suicides += f32::from(self.learns(victim)),
        }
        let side = usize::from(self.learns(victim));
        match self.lineup.roles[1] {
            Role::Start => report.duels[side] += 1.0,
            Role::Scripted { .. } | Role::Marksman { .. } => report.scripted_duels[side] += 1.0,
            Role::Learner | Role::Earlier { .. } => {}
        }
        if let Some(last) = self.players[victim.index()].experience.steps.last_mut() {
            last.died = true;
        }
    }
}
