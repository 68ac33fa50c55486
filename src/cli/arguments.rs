//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use invarium::Integer;

const DEFAULT_SECONDS: f64 = 20.0;
const DEFAULT_MEBIBYTES: u64 = 2048;

/// Proves puzzles from their rules.
#[derive(Parser)]
#[command(
    version,
    after_help = "Try:  invarium examples hexagon | invarium prove -\n\n\
                  Exit status: 2 for bad input; else 1 if a claim is false or a certificate is rejected;\n\
                  else 3 if an answer is not proved; else 0."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer a puzzle's questions and write the proofs
    Prove(Prove),
    /// Check a certificate against a puzzle's rules, and restate what it proves
    Check(Check),
    /// Give the rank and invariants of move vectors, one a row
    Matrix(Matrix),
    /// List the built-in puzzles, or print one
    Examples {
        /// The puzzle to print
        name: Option<String>,
    },
}

#[derive(Args)]
pub struct Prove {
    /// The puzzle; - for standard input
    pub file: PathBuf,
    /// Give a parameter another value
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<Setting>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Write the answers to a file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Save the evidence, for `invarium check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
    /// Show the row reduction step by step, and which moves are sums of others
    #[arg(long)]
    pub show_elimination: bool,
    /// List up to N starts that cannot reach the goal
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub list_unreachable: usize,
}

#[derive(Args)]
pub struct Check {
    /// The puzzle; - for standard input
    pub file: PathBuf,
    /// What `prove --certificate` saved; - for standard input
    pub certificate: PathBuf,
    /// Give a parameter the value that it had for `prove`
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<Setting>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Matrix {
    /// CSV, spaced text, Matrix Market or PBM; - for standard input
    pub file: PathBuf,
    /// Work modulo M [default: over the integers; 2 for PBM]
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true)]
    pub modulus: Option<Integer>,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Limits {
    /// The most threads for a large dense elimination [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Leave undecided what is not done by then; inf for no limit
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_SECONDS, value_parser = seconds)]
    pub time_limit: f64,
    /// The most memory that a search may keep
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEBIBYTES)]
    pub memory_limit: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

fn setting(text: &str) -> Result<Setting, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it like n=7")?;
    Ok(Setting { name: name.into(), value: value.into() })
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| *seconds >= 0.0).ok_or("give a number of seconds, such as 60 or 0.5")
}
