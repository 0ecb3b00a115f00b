//! `render`, and the pictures that `solve` and `generate` write.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use xsolve::{Board, Book, Figure, Medium, Model, Outcome, Search, Solver, Verdict};

use super::args::{BatchArgs, BookArgs, Format, RenderArgs, SolveArgs};
use super::input::Puzzle;
use super::report::{self, Report, Show, note};
use super::time_limit::{Deadline, TimeLimit};
use super::{Failure, Status, batch, subject};

/// More figures than this are surely a slip, and would all be held in memory.
pub const MOST_FIGURES: u64 = 100_000;

/// Figures on their way into a file.
pub struct Album<'a> {
    args: &'a BookArgs,
    medium: Medium,
    pub figures: Vec<Figure>,
}

impl<'a> Album<'a> {
    /// `None` if the output is not a picture. `is_text` says that `--format` has its default.
    pub fn open(args: &'a BookArgs, output: Option<&Path>, is_text: bool) -> Result<Option<Self>, Failure> {
        let has_options = args.answers
            || args.per_page.is_some()
            || args.paper.is_some()
            || args.title.is_some()
            || !args.font.is_empty();
        match output.and_then(Medium::of_path) {
            None if has_options => Err(Self::no_picture()),
            None => Ok(None),
            Some(_) if !is_text => Err(Failure::usage(
                "--format does not go with a picture",
                "remove it, or give --output another ending",
            )),
            Some(medium) => Ok(Some(Self { args, medium, figures: Vec::new() })),
        }
    }

    fn no_picture() -> Failure {
        Failure::usage(
            "there is no picture to write",
            "give --output a file that ends in .svg, .png, .pdf or .html",
        )
    }

    pub fn too_many() -> Failure {
        Failure::usage(
            "past the limit on puzzles in one picture or booklet (100,000)",
            "draw fewer at a time",
        )
    }

    pub fn write(self) -> Result<Vec<u8>, Failure> {
        if self.figures.len() as u64 > MOST_FIGURES {
            return Err(Self::too_many());
        }
        let BookArgs { per_page, answers, paper, title, font } = self.args;
        let book = Book::new(self.figures)
            .per_page(per_page.map_or(1, usize::from))
            .answers(*answers)
            .paper(paper.unwrap_or_default());
        let book = font.iter().fold(book, Book::font);
        Ok(title.as_deref().into_iter().fold(book, Book::title).write(self.medium)?)
    }
}

/// An answer, if there is one to show, and words for its caption.
type Finding = (Option<Board>, String);

/// Draws a figure for each finding on each puzzle. With `solved`, the answer goes into the puzzle's board.
fn over_puzzles(
    args: &BatchArgs,
    mut album: Album,
    search: Search,
    solved: bool,
    mut study: impl FnMut(&Solver, &Puzzle, &Search, Deadline, &mut Report) -> Vec<Finding>,
) -> Result<Status, Failure> {
    let mut time = TimeLimit::new(args.run.timeout);
    let (solvers, sources) = time.prepare(|| subject::solvers(&args.model, &args.input))?;
    batch::run(args, Show::Picture, search, time, |batch| {
        let drawn = RefCell::new(Vec::new());
        let unsolved = |model: Option<&Model>, report: &mut Report| {
            report.separate();
            let Some(model) = model else { return };
            let figure = Figure::new(&Arc::new(model.clone()), model.givens().clone());
            drawn.borrow_mut().push((figure, report.puzzles, String::new()));
        };
        batch.each_model(solvers, unsolved, |solver, batch| {
            let mut drawn = drawn.borrow_mut();
            let model = Arc::new(solver.model().clone());
            batch.one_by_one(sources.puzzles(&model), |puzzle, search, deadline, report| {
                report.separate();
                if drawn.len() as u64 > MOST_FIGURES {
                    return;
                }
                for (answer, remark) in study(solver, puzzle, search, deadline, report) {
                    let figure =
                        answer.into_iter().fold(Figure::new(&model, puzzle.board.clone()), Figure::answer);
                    drawn.push((if solved { figure.solved() } else { figure }, report.puzzles, remark));
                }
            });
        });
        for (figure, number, remark) in drawn.into_inner() {
            let number = (batch.report.puzzles > 1).then(|| format!("Puzzle {number}"));
            album.figures.push(figure.caption(&caption([number, Some(remark)])));
        }
        if batch.is_cancelled() {
            return Ok(());
        } else if album.figures.is_empty() && batch.report.status == Status::GaveUp {
            return Err(Failure::GaveUp("the time ran out before there was a puzzle to draw".to_owned()));
        }
        batch.report.out.buffer = album.write()?;
        Ok(())
    })
}

pub fn caption<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub fn render(args: &RenderArgs) -> Result<Status, Failure> {
    const GRADING_TIME: Duration = Duration::from_secs(2);
    let (output, run) = (&args.batch.output, &args.batch.run);
    let album = Album::open(&args.book, output.output.as_deref(), output.format == Format::Text)?
        .ok_or_else(Album::no_picture)?;
    let (medium, needs_answer) = (album.medium, album.medium == Medium::Html || args.book.answers);
    over_puzzles(
        &args.batch,
        album,
        run.search(Some(2)),
        false,
        |solver, puzzle, search, deadline, report| {
            // The answer matters more than the caption, so it has first call on the time.
            let outcome = needs_answer.then(|| solver.solve(&puzzle.board, search));
            // A plain picture needs no search, however hard its puzzle is.
            let is_graded = needs_answer || medium == Medium::Pdf;
            let grade = is_graded.then(|| {
                solver.grade(&puzzle.board, &search.clone().timeout(deadline.left().unwrap_or(GRADING_TIME)))
            });
            let remark = match grade {
                Some(Ok(grade)) => grade.level.to_string(),
                Some(Err(Verdict::None)) => "no solution".to_owned(),
                Some(Err(Verdict::Multiple)) => "several solutions".to_owned(),
                _ => String::new(),
            };
            if matches!(grade, Some(Err(Verdict::None | Verdict::Multiple))) {
                note(Some(puzzle), format_args!("the puzzle has {remark}"));
            }
            outcome.iter().for_each(|outcome| report.judge(Some((solver.model(), puzzle)), outcome));
            vec![(outcome.and_then(|outcome| answer(outcome, medium)), remark)]
        },
    )
}

/// The player would call a right entry wrong if it held one solution of several.
fn answer(outcome: Outcome, medium: Medium) -> Option<Board> {
    (outcome.is_unique() || medium != Medium::Html).then_some(outcome.solution)?
}

pub fn solve(args: &SolveArgs, album: Album, search: Search) -> Result<Status, Failure> {
    let medium = album.medium;
    over_puzzles(&args.batch, album, search, true, |solver, puzzle, search, _, report| {
        let mut all = Vec::new();
        let outcome = if args.all && medium != Medium::Html {
            solver.for_each_solution(&puzzle.board, search, |solution| {
                all.push((Some(solution.clone()), format!("solution {}", all.len() + 1)));
                if all.len() as u64 > MOST_FIGURES {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        } else {
            solver.solve(&puzzle.board, search)
        };
        if all.len() as u64 <= MOST_FIGURES {
            report.judge(Some((solver.model(), puzzle)), &outcome);
        }
        if outcome.count == 0 && outcome.is_exact() {
            report.status = report.status.max(Status::NoSolution);
        }
        if all.is_empty() {
            let remark = report::solutions(&outcome);
            all.push((answer(outcome, medium), remark));
        }
        all
    })
}
