//! The `invarium` command.

mod arguments;
mod files;
mod matrix;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use invarium::{Puzzle, Report, Status, Style, examples};

use self::arguments::{Arguments, Check, Command, Format, Prove, Setting};
use self::watch::watched;

const REFUTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const NOT_PROVED: u8 = 3;

/// Enough for the longest puzzle in UTF-16.
const MOST_PUZZLE_BYTES: u64 = 32 << 20;
const MOST_DATA_BYTES: u64 = 1 << 30;

/// An exit status, or the message for bad input.
type Exit = Result<u8, String>;

fn main() -> ExitCode {
    let exit = match Arguments::parse().command {
        Command::Prove(arguments) => prove(&arguments),
        Command::Check(arguments) => check(&arguments),
        Command::Matrix(arguments) => matrix::run(&arguments),
        Command::Examples { name } => show_examples(name.as_deref()),
    };
    ExitCode::from(exit.unwrap_or_else(|message| {
        files::tell(&message);
        BAD_INPUT
    }))
}

fn explain(error: &invarium::Error, file: &Path) -> String {
    error.render(&files::name(file), &Style::new().colour(files::wants_colour(&std::io::stderr())))
}

fn load(file: &Path, settings: &[Setting]) -> Result<Puzzle, String> {
    let mut puzzle =
        Puzzle::from_bytes(&files::read(file, MOST_PUZZLE_BYTES)?).map_err(|error| explain(&error, file))?;
    for Setting { name, value } in settings {
        puzzle.set(name, value).map_err(|error| explain(&error, Path::new("--set")))?;
    }
    Ok(puzzle)
}

fn prove(arguments: &Prove) -> Exit {
    let Prove { file, output, certificate, .. } = arguments;
    let targets: Vec<&Path> = output.iter().chain(certificate).map(AsRef::as_ref).collect();
    files::require_distinct(file, &targets)?;
    if output.is_none() && certificate.as_deref().is_some_and(files::is_standard) {
        return Err("error: the proof and the certificate would both go to standard output\n = hint: send the proof elsewhere with `-o FILE`".into());
    }
    let puzzle = load(file, &arguments.set)?;
    let report = watched(&arguments.limits, |options| {
        puzzle.prove(
            &options
                .show_elimination(arguments.show_elimination)
                .list_unreachable(arguments.list_unreachable),
        )
    });
    let report = report.map_err(|error| explain(&error, file))?;
    report
        .warnings()
        .iter()
        .for_each(|warning| files::tell(&format!("warning: {}", warning.replace(char::is_control, "?"))));
    let written = write_report(&report, arguments.format, output.as_deref().unwrap_or(Path::new("-")));
    certificate.iter().try_for_each(|path| files::write(path, &report.certificate()))?;
    written
}

fn check(arguments: &Check) -> Exit {
    let Check { file, certificate, .. } = arguments;
    if files::is_standard(file) && files::is_standard(certificate) {
        return Err("error: only one of the puzzle and the certificate can come from standard input".into());
    }
    let puzzle = load(file, &arguments.set)?;
    let bytes = files::read(certificate, MOST_DATA_BYTES)?;
    let report = watched(&arguments.limits, |options| puzzle.check(bytes, &options));
    let report =
        report.map_err(|error| explain(&error, if error.line().is_some() { file } else { certificate }))?;
    write_report(&report, arguments.format, Path::new("-"))
}

fn write_report(report: &Report, format: Format, path: &Path) -> Exit {
    let style = Style::new().colour(files::is_standard(path) && files::wants_colour(&std::io::stdout()));
    files::write(path, &if format == Format::Json { report.to_json() } else { report.to_text(&style) })?;
    let answers = report.answers();
    Ok(if answers.iter().any(|answer| answer.counterexample.is_some() || answer.status == Status::Rejected) {
        REFUTED
    } else if answers.iter().any(|answer| answer.status != Status::Proved) {
        NOT_PROVED
    } else {
        0
    })
}

fn show_examples(name: Option<&str>) -> Exit {
    let Some(name) = name else {
        let width = examples().iter().map(|example| example.name.len()).max().unwrap_or(0);
        let line = |example: &invarium::Example| {
            let puzzle = Puzzle::parse(example.source).ok();
            format!(
                "{:width$}  {}\n",
                example.name,
                puzzle.as_ref().and_then(Puzzle::title).unwrap_or_default()
            )
        };
        return files::write(Path::new("-"), &examples().iter().map(line).collect::<String>()).map(|()| 0);
    };
    let wanted = name.trim_end_matches(".puzzle").to_lowercase();
    if let Some(example) = examples().iter().find(|example| example.name == wanted) {
        return files::write(Path::new("-"), example.source).map(|()| 0);
    }
    let likeness =
        |name: &str| if name.contains(&wanted) { 1.0 } else { strsim::jaro_winkler(name, &wanted) };
    let nearest =
        examples().iter().map(|example| example.name).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest
        .filter(|name| likeness(name) > 0.8)
        .map_or("`invarium examples` lists them".into(), |name| format!("did you mean `{name}`?"));
    Err(format!("error: there is no example `{}`\n = hint: {hint}", name.escape_debug()))
}
