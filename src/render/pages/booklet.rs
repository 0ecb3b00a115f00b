//! Puts a book's pages in order, and each between its margins.

use super::furniture::SMALL;
use super::typesetter::{LEADING, Typesetter};
use crate::render::lettering::Lettering;
use crate::render::scene::Scene;
use crate::render::spot::{Spot, spot};

/// The height that is kept for a page's number, with a gap above it.
const FOOT: f32 = 2.0 * SMALL;

/// The most of a page that its running title may take.
const TITLE_SHARE: f32 = 0.06;

pub struct Page {
    pub scene: Scene,
    /// The title page has none, and nor has the back of it.
    pub number: Option<u32>,
}

impl Typesetter<'_> {
    /// Hands `print` one page at a time, so that a long book needs little memory.
    pub fn pages<E>(&mut self, mut print: impl FnMut(Page, &Lettering) -> Result<(), E>) -> Result<(), E> {
        let (book, runs) = (self.book, self.runs());
        let joined = self.sections(&runs);
        // A puzzle that has a page to itself also has its own heading.
        let sections = if book.per_page == 1 { &runs } else { &joined };
        let area = book.setup.area();
        for scene in self.front_matter() {
            print(Page { scene, number: None }, &self.lettering)?;
        }
        let mut number = book.first_page;
        let mut print_numbered = |typesetter: &mut Self, head: &Scene, body: Scene| {
            let page = typesetter.numbered(number, head.clone(), body);
            number += 1;
            print(page, &typesetter.lettering)
        };
        let room_under = |head: &Scene| area - spot(0.0, head.size.y + FOOT);

        let title = self.title_above(sections);
        let title = self.block(&Vec::from_iter(&title), false, SMALL, spot(area.x, TITLE_SHARE * area.y));
        let mut head = title.clone();
        if book.has_name_line {
            head.stack(self.name_line(area.x.min(2.0 * area.y)), 0.0);
        }
        for section in sections {
            // A short section has its page to itself, and so has larger boards.
            let slots =
                if sections.len() > 1 { book.per_page.min(section.figures.len()) } else { book.per_page };
            for figures in section.figures.chunks(slots) {
                let body = self.puzzle_page(section, figures, slots, room_under(&head));
                print_numbered(self, &head, body)?;
            }
        }
        let answered = if book.answers { &joined[..] } else { &[] };
        self.answer_pages(answered, room_under(&title), |typesetter, body| {
            print_numbered(typesetter, &title, body)
        })
    }

    /// The title page is a right-hand page. Its back is left blank if the first numbered page is one too.
    fn front_matter(&mut self) -> Vec<Scene> {
        let book = self.book;
        if !book.has_title_page {
            return Vec::new();
        }
        let title = self.title_page(book.setup.area());
        let back = (book.first_page % 2 == 1).then(|| self.on_paper(Scene::default(), Spot::default()));
        [self.on_paper(title, book.setup.corner(1))].into_iter().chain(back).collect()
    }

    fn numbered(&mut self, number: u32, mut head: Scene, body: Scene) -> Page {
        let area = self.book.setup.area();
        head.stack(body, 0.0);
        head.place(self.foot(number, area.x), spot(0.0, area.y - LEADING * SMALL), 1.0);
        Page { scene: self.on_paper(head, self.book.setup.corner(number)), number: Some(number) }
    }

    fn on_paper(&self, mut content: Scene, corner: Spot) -> Scene {
        content.shift(corner, 1.0);
        Scene { size: self.book.setup.size(), ..content }
    }
}
