use super::contender::{Contender, Named, Pairing, Playing};
use super::train::{Learning, learner_parser};
use crate::cli::{Outcome, console};
use crate::output::Output;
use crate::{Error, Result};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::measures::Effectiveness;
use fragmime_fight::{Duel, Insight, Learner, PlayerState, Recording, Settings, Side};
use fragmime_report::aligned;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .mime file, a formula file, scripted:NAME (defender, rusher, jumper, counter), or matches
    /// or a table to learn one from
    #[arg(value_name = "FIGHTER")]
    first: PathBuf,
    /// Its opponent, who starts on the right
    #[arg(value_name = "FIGHTER", default_value = "scripted:defender")]
    second: PathBuf,
    /// How many matches to play; each adds 1 to the seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    #[command(flatten)]
    playing: Playing,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Show which layer decided what at this time of the first match; may be repeated
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    explain: Vec<f64>,
    /// Write the match as a recording
    #[arg(short, long, value_name = "FILE.fight", conflicts_with = "matches")]
    output: Option<PathBuf>,
    /// Let the output replace a recording of people
    #[arg(long, requires = "output")]
    force: bool,
    /// Print one JSON object instead of the scoreboard
    #[arg(long)]
    json: bool,
    /// How to learn from matches [default: combined; from a CSV table, utility]
    #[arg(long, value_name = "NAME", value_parser = learner_parser())]
    learner: Option<Learner>,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Serialize)]
struct Score {
    name: String,
    /// The matches that it ended with more health than its opponent.
    wins: usize,
    hits: usize,
    damage: f32,
    actions: usize,
}

/// What a fighter had in mind at the first frame, from a time on, on which it could act.
#[derive(Serialize)]
struct Moment {
    time_s: f64,
    player: String,
    distance: f32,
    #[serde(flatten)]
    insight: Insight,
}

pub fn run(args: &Args) -> Outcome {
    let arguments = [args.first.clone(), args.second.clone()];
    let named = Named::open_all(&arguments)?;
    let read = Named::files(&named, &arguments);
    let check = |path: &PathBuf| Output::recording(&[".fight"], path, &read, args.force);
    let output = args.output.as_ref().map(check).transpose()?;
    let contenders =
        Contender::learn_all(named, &arguments, args.learner, &args.learning, args.seed)?;
    let pairing =
        args.playing.pairing([&contenders[0], &contenders[1]], Settings::default().frames)?;
    let moments = moments(&pairing, &args.explain, args.seed)?;
    let played = pairing.play(args.matches, args.seed)?;
    if let Some(output) = output {
        output.write(&played[0].to_bytes())?;
    }
    if args.json {
        let players = Side::BOTH.map(|side| score(&played, side));
        console::print(
            json!({ "matches": played.len(), "players": players, "explanations": moments }),
        )
    } else {
        console::print_lines(scoreboard(&played) + &String::from_iter(moments.iter().map(describe)))
    }
}

pub fn counted(matches: usize) -> String {
    format!("{matches} {}", if matches == 1 { "match" } else { "matches" })
}

fn score(played: &[Recording], side: Side) -> Score {
    let ends = || played.iter().filter_map(|recording| recording.states.last());
    let Effectiveness { hits, actions, .. } =
        Effectiveness::of(played.iter().map(|it| it.of(side)));
    Score {
        name: played[0].of(side).name().into(),
        wins: ends()
            .filter(|end| end.player(side).health > end.player(side.other()).health)
            .count(),
        hits,
        damage: ends().map(|end| PlayerState::FULL_HEALTH - end.player(side.other()).health).sum(),
        actions,
    }
}

pub fn scoreboard(played: &[Recording]) -> String {
    let row = |side| {
        let Score { name, wins, hits, damage, actions } = score(played, side);
        vec![name, wins.to_string(), hits.to_string(), damage.to_string(), actions.to_string()]
    };
    let header = vec![
        counted(played.len()),
        "Wins".into(),
        "Hits".into(),
        "Damage".into(),
        "Actions".into(),
    ];
    aligned(&[header, row(Side::First), row(Side::Second)])
}

/// Plays the first match as far as it needs to.
fn moments(pairing: &Pairing, times_s: &[f64], seed: u64) -> Result<Vec<Moment>> {
    let rate = f64::from(FRAMES_A_SECOND);
    let length_s = f64::from(pairing.settings.frames) / rate;
    if !times_s.iter().all(|time| (0.0..length_s).contains(time)) {
        let advice = format!("give a time from 0 to under {length_s}");
        return Err(Error::new("--explain is outside the match", advice).wrong_call());
    }
    let (mut duel, mut fighters) = (Duel::new(pairing.settings), pairing.fighters(seed));
    let (mut waiting, mut moments) = ([times_s.to_vec(), times_s.to_vec()], Vec::new());
    while !duel.is_over() && waiting.iter().any(|times| !times.is_empty()) {
        let time_s = f64::from(pairing.settings.frames - duel.frames_left()) / rate;
        let requests = Side::BOTH.map(|side| {
            let (view, fighter) = (duel.view(side), &mut fighters[side.index()]);
            let (request, times) = (fighter.act(&view), &mut waiting[side.index()]);
            let is_due = view.own.can_act() && times.iter().any(|&time| time <= time_s);
            if let Some(insight) =
                is_due.then(|| fighter.insight()).filter(|it| !it.bids.is_empty())
            {
                times.retain(|&time| time > time_s);
                let player = pairing.names()[side.index()].clone();
                moments.push(Moment { time_s, player, distance: view.distance(), insight });
            }
            request
        });
        duel.step(requests);
    }
    if moments.is_empty() && !times_s.is_empty() {
        console::warn("no layer had a say from then on, so there is nothing to explain");
    }
    Ok(moments)
}

fn describe(Moment { time_s, player, distance, insight }: &Moment) -> String {
    let mut text = format!("\n\n{player}, {time_s:.2} s, {distance:.1} units from the opponent");
    for bid in &insight.bids {
        let (layer, action, confidence) = (bid.layer, bid.action, bid.confidence);
        text += &format!(
            "\n  {layer:<12}  {action:<12}  {confidence:.2}  {} ({})",
            bid.verdict, bid.reason
        );
    }
    let plan = insight.plan.iter().map(|(action, frames)| format!("{action} {frames}"));
    let scores = insight.scores.iter().map(|(name, score)| format!("{name} {score:.2}"));
    let lists = [
        ("goal", Vec::from_iter(insight.goal.clone())),
        ("plan", plan.collect()),
        ("utilities", scores.collect()),
    ];
    for (label, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        text += &format!("\n  {label}: {}", list.join(", "));
    }
    text
}
