//! `invarium completions` and `invarium man`.

use std::io;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::arguments::Arguments;
use super::{Exit, files};

pub fn completions(shell: Shell) -> Exit {
    // The parser itself takes any name, so that it can suggest one for a slip.
    let with_names = |argument: Arg| {
        argument
            .value_parser(PossibleValuesParser::new(invarium::examples().iter().map(|example| example.name)))
    };
    let mut command = Arguments::command()
        .mut_subcommand("examples", |command| command.mut_arg("name", with_names))
        .mut_subcommand("new", |command| command.mut_arg("like", with_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "invarium", &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    // The generator for fish leaves out positional arguments.
    if shell == Shell::Fish {
        let names = itertools::join(invarium::examples().iter().map(|example| example.name), " ");
        script +=
            &format!("complete -c invarium -n \"__fish_seen_subcommand_from examples\" -f -a \"{names}\"\n");
    }
    files::print(&script).map(|()| 0)
}

/// One page, with a section for each subcommand.
pub fn man() -> Exit {
    let page = page().map_err(|error| format!("error: cannot make the man page: {error}"))?;
    files::print(&page).map(|()| 0)
}

fn page() -> io::Result<String> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let whole = Man::new(command.clone());
    let mut page = section(|out| whole.render_title(out))?;
    for render in [
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        page += &section(|out| render(&whole, out))?;
    }
    page += ".SH COMMANDS\n";
    for subcommand in command.get_subcommands() {
        page += &subsection(subcommand)?;
    }
    Ok(page + &section(|out| whole.render_extra_section(out))?.replace(".SH EXTRA", ".SH NOTES"))
}

fn subsection(command: &Command) -> io::Result<String> {
    let page = Man::new(command.clone().mut_arg("help", |help| help.hide(true)));
    let mut text = format!(".SS \"invarium {}\"\n", command.get_name());
    for render in [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section]
    {
        let body = section(|out| render(&page, out))?;
        text.extend(
            body.lines()
                .map(|line| if line.starts_with(".SH") { ".PP\n".into() } else { format!("{line}\n") }),
        );
    }
    Ok(text)
}

fn section(render: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    render(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
