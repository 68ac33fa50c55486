//! Invarium for the page's worker. Requests and replies are JSON; `site/protocol.js` gives their shapes.

mod failure;
mod request;

use invarium::play::{self, Table};
use invarium::{Format, Handout, Options, Progress, Puzzle, Report, Style, examples};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use self::failure::Failure;
use self::request::{Paper, Request, Task};

/// A phone ends a page well before the 4 GiB that WebAssembly can address.
const MEMORY: u64 = 512 << 20;

#[wasm_bindgen(raw_module = "../watch.js")]
extern "C" {
    /// Reports progress, and gives the reason to stop if there is one.
    fn poll(current: usize, answered: usize, questions: usize, positions: usize) -> Option<String>;
}

/// Keeps the latest puzzle's proof. Every request brings its puzzle along, so a new engine can take over.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    latest: Option<Proved>,
}

struct Proved {
    source: String,
    report: Report,
    table: Option<(Table, play::Setup)>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Gives `{"value": …}` or `{"failure": …}`. `file` holds a file that the user opened, if the task has one.
    pub fn handle(&mut self, request: &str, file: &[u8]) -> String {
        let request = serde_json::from_str(request).map_err(|error| Failure::from(error.to_string()));
        match request.and_then(|request| self.answer(request, file)) {
            Ok(value) => json!({ "value": value }),
            Err(failure) => json!({ "failure": failure }),
        }
        .to_string()
    }
}

impl Engine {
    fn answer(&mut self, Request { source, task }: Request, file: &[u8]) -> Result<Json, Failure> {
        Ok(match task {
            Task::Gallery => examples().iter().map(listed).collect(),
            Task::Decode => json!(play::text_of(file)?),
            Task::Parse => json!(Puzzle::parse(&source)?.title()),
            Task::Prove => {
                self.latest = None;
                shown(&self.proved(source)?.report)
            }
            Task::Check => shown(&Puzzle::parse(&source)?.check(file, &options())?),
            Task::Write { paper, parts } => {
                let report = &self.proved(source)?.report;
                let handout = Handout::new([report]).parts(parts.into_iter().map(Into::into));
                json!(match paper {
                    Paper::Html => handout.render(Format::Html, &Style::new()),
                    Paper::Latex => handout.render(Format::Latex, &Style::new()),
                    Paper::Markdown => handout.render(Format::Markdown, &Style::new()),
                    Paper::Certificate => report.certificate(),
                })
            }
            Task::Setup => json!(self.table(source)?.1),
            Task::View { position } => json!(self.table(source)?.0.view(&position)?),
            Task::Reply { position } => json!(self.table(source)?.0.reply(&position)?),
        })
    }

    fn proved(&mut self, source: String) -> Result<&mut Proved, Failure> {
        let proved = match self.latest.take().filter(|latest| latest.source == source) {
            Some(latest) => latest,
            None => Proved { report: Puzzle::parse(&source)?.prove(&options())?, source, table: None },
        };
        Ok(self.latest.insert(proved))
    }

    fn table(&mut self, source: String) -> Result<&(Table, play::Setup), Failure> {
        let Proved { report, table, .. } = self.proved(source)?;
        let laid = table.take().map_or_else(|| Table::new(report), Ok)?;
        Ok(table.insert(laid))
    }
}

fn options() -> Options {
    let watcher = |now: &Progress| poll(now.current, now.answered, now.questions, now.positions);
    Options::new().memory_limit(MEMORY).watch(watcher)
}

fn listed(example: &invarium::Example) -> Json {
    let puzzle = Puzzle::parse(example.source).ok();
    let title = puzzle.as_ref().and_then(Puzzle::title).unwrap_or(example.name);
    json!({ "name": example.name, "title": title, "source": example.source })
}

fn shown(report: &Report) -> Json {
    json!({
        "html": report.render(Format::HtmlFragment, &Style::new()),
        "json": report.to_json(),
    })
}
