use super::{Cli, Outcome, console};
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The shell that is to load the script
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fragmime", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
