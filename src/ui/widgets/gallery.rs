//! A page of solutions drawn as small boards. When solutions are grouped by symmetry, the selected
//! solution's symmetry class is shown below them.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::{Span, Text};
use ratatui::widgets::Widget;

use super::board::{Board, BoardScale};
use super::popup;
use crate::app::{GALLERY_PAGE_SIZE, Player, SolutionGallery};
use crate::drawing::board::BoardScene;
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use crate::ui::scroll::visible_range;
use nqueens_checker::analysis::trace::TraceExtent;
use nqueens_engine::{Search, Square, symmetry};
use nqueens_text::names::BoardNotation;
use nqueens_text::{Message, display_width, format_with_commas, msg};

/// A symmetry class has at most eight boards: four rotations and their reflections.
const MAX_CLASS_SIZE: u16 = 8;
/// This many columns hold the caption of a solution for N=8.
const CAPTION_WIDTH: u16 = 70;

pub struct GalleryPage<'a> {
    pub ui: UiContext,
    pub gallery: &'a SolutionGallery,
    pub player: &'a Player,
}

impl GalleryPage<'_> {
    fn search(&self) -> &Search {
        self.player.run().search()
    }

    fn title(&self) -> Message {
        let gallery = self.gallery;
        if gallery.solutions().is_empty() {
            return msg!(if gallery.is_working() { "gallery.searching" } else { "gallery.none" });
        }
        let may_report_invalid_boards = self.search().may_report_invalid_boards();
        let title = if gallery.grouped {
            msg!("gallery.classes")
        } else if let Some(totals) = self.player.run_measurement().totals()
            && self.player.subject().trace_extent() == TraceExtent::Complete
        {
            let key = if may_report_invalid_boards {
                "gallery.claims-of"
            } else {
                "gallery.solutions-of"
            };
            msg!(key, total = totals.solutions)
        } else {
            msg!(if may_report_invalid_boards { "gallery.claims" } else { "gallery.solutions" })
        };
        self.with_page_range(title)
    }

    /// Fills in the numbers of the page's first and last boards.
    fn with_page_range(&self, title: Message) -> Message {
        let before = self.gallery.page * GALLERY_PAGE_SIZE as u64;
        title.with("first", before + 1).with("last", before + self.gallery.solutions().len() as u64)
    }

    fn draw_board(&self, queens: &[Square], scale: BoardScale, area: Rect, frame: &mut Frame) {
        Board { ui: self.ui, scene: &BoardScene::for_full_board(self.search(), queens) }
            .draw_thumbnail(scale, area, frame);
    }

    /// Returns the scale of the page's boards, and the index and the area of each board that fits.
    /// A board's area includes the row for its number.
    fn slots(&self, area: Rect) -> (BoardScale, Vec<(usize, Rect)>) {
        let n = self.search().n;
        let solutions = self.gallery.solutions();
        let label_width =
            solutions.last().map_or(0, |last| format_with_commas(last.number).len() as u16 + 2);
        let slot_width =
            |scale: BoardScale| scale.size_without_labels(n).width.max(label_width) + 2;
        let capacity = |scale: BoardScale| {
            (
                (area.width + 2) / slot_width(scale),
                area.height / (scale.size_without_labels(n).height + 1),
            )
        };
        // If all the solutions fit on the first page, size the boards for that number of solutions
        // instead of for a full page.
        let gallery = self.gallery;
        let is_complete = gallery.page == 0 && !gallery.is_working();
        let slots = if is_complete { solutions.len() } else { GALLERY_PAGE_SIZE };
        let fits_all_slots =
            |&scale: &BoardScale| usize::from(capacity(scale).0 * capacity(scale).1) >= slots;
        let smallest = BoardScale::largest_fitting(self.ui, n, Size::ZERO);
        let scale = BoardScale::all(self.ui).find(fits_all_slots).unwrap_or(smallest);
        let columns = capacity(scale).0.max(1);
        let rows = capacity(scale).1.max(1);
        // Prefer a number of columns that divides a full page into complete rows.
        let columns = [4, 6, 3]
            .into_iter()
            .find(|&count| count <= columns && usize::from(count * rows) >= slots)
            .unwrap_or(columns);
        let rows = rows.min((slots as u16).div_ceil(columns)).max(1);
        let width = (area.width + 2) / columns;
        let height = area.height / rows;
        let mut areas = Vec::new();
        for (slot_index, index) in (0..).zip(visible_range(
            solutions.len(),
            (columns * rows).into(),
            self.gallery.selected_index(),
        )) {
            let x =
                area.x + slot_index % columns * width + width.saturating_sub(slot_width(scale)) / 2;
            let y = area.y + slot_index / columns * height;
            areas.push((index, Rect::new(x, y, slot_width(scale), height).intersection(area)));
        }
        (scale, areas)
    }

    /// Returns the index of the board that is drawn at a screen position.
    pub fn board_at(&self, area: Rect, at: Position) -> Option<usize> {
        let [page, ..] = self.page_caption_and_class_areas(area.inner(Margin::new(2, 1)));
        let (_, slots) = self.slots(page);
        slots.into_iter().find(|(_, slot)| slot.contains(at)).map(|(index, _)| index)
    }

    fn draw_page(&self, area: Rect, frame: &mut Frame) {
        let solutions = self.gallery.solutions();
        let (scale, slots) = self.slots(area);
        for (index, slot) in slots {
            let [label, board] =
                Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(slot);
            let (marker, style) = if index == self.gallery.selected_index() {
                ("▶", self.ui.theme.current)
            } else {
                ("#", self.ui.theme.dim)
            };
            Span::styled(
                format!("{marker}{} ", format_with_commas(solutions[index].number)),
                style,
            )
            .render(label, &mut frame.buffer);
            self.draw_board(&solutions[index].board, scale, board, frame);
        }
    }

    /// Returns the scale at which a symmetry class fits under the page, if classes are shown.
    fn class_scale(&self, inner: Rect) -> Option<BoardScale> {
        let n = self.search().n;
        let fits = |scale: &BoardScale| {
            MAX_CLASS_SIZE * (scale.size_without_labels(n).width + 1) <= inner.width
                && 3 * scale.size_without_labels(n).height <= inner.height
        };
        if self.gallery.grouped { BoardScale::all(self.ui).find(fits) } else { None }
    }

    fn page_caption_and_class_areas(&self, inner: Rect) -> [Rect; 3] {
        let search = self.search();
        let class_height =
            self.class_scale(inner).map_or(0, |scale| scale.size_without_labels(search.n).height);
        // The rows are reserved for the longest caption, so that the boards do not move.
        let caption_width = if search.may_report_invalid_boards() {
            2 * CAPTION_WIDTH
        } else {
            CAPTION_WIDTH + 3 * search.n.saturating_sub(8) as u16
        };
        Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(caption_width.div_ceil(inner.width.max(1))),
            Constraint::Length(class_height),
        ])
        .areas(inner)
    }

    /// Describes the selected board.
    pub fn caption(&self) -> Option<Message> {
        let search = self.search();
        let selected = self.gallery.solutions().get(self.gallery.selected_index())?;
        let names = BoardNotation::new(search, self.ui.prefs.base);
        let text = match search.first_conflict(&selected.board) {
            Some(clash) => msg!("gallery.false-claim", clash = names.describe_conflict(clash)),
            None if search.may_report_invalid_boards() => msg!("gallery.true-claim"),
            None if self.gallery.grouped => {
                msg!("gallery.class", size = symmetry::symmetry_class(&selected.pos).len())
            }
            None => msg!("gallery.selected", pos = names.format_positions(&selected.pos)),
        };
        Some(text.with("number", selected.number).with("step", selected.step))
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let caption_area = self.draw_without_caption(area, frame);
        if let Some(text) = self.caption() {
            let ui = self.ui;
            Text::from(ui.wrap_message(&text, ui.theme.strong, caption_area.width))
                .render(caption_area, &mut frame.buffer);
        }
    }

    /// Draws the frame and the boards, and returns the area that is left for the caption.
    pub fn draw_without_caption(&self, area: Rect, frame: &mut Frame) -> Rect {
        let ui = self.ui;
        let gallery = self.gallery;
        let search = self.search();
        let state = if gallery.is_working() {
            "gallery.searching"
        } else if gallery.has_next_page() {
            "gallery.more"
        } else {
            "gallery.end"
        };
        let mut title = ui.format_message(&self.title());
        if display_width(&title) + 4 > area.width.into() {
            title = ui.format_message(&self.with_page_range(msg!("gallery.short")));
        }
        let inner =
            popup::draw_empty_popup(ui, &title, ui.translate(state), area.as_size(), area, frame);
        let Some(selected) = gallery.solutions().get(gallery.selected_index()) else {
            return Rect::ZERO;
        };

        let class =
            if gallery.grouped { symmetry::symmetry_class(&selected.pos) } else { Vec::new() };
        let [page, caption, strip] = self.page_caption_and_class_areas(inner);
        self.draw_page(page, frame);

        if let Some(scale) = self.class_scale(inner) {
            let slots =
                Layout::horizontal([Constraint::Fill(1); MAX_CLASS_SIZE as usize]).split(strip);
            for (pos, &slot) in class.iter().zip(slots.iter()) {
                self.draw_board(&search.order.squares_from_pos(pos), scale, slot, frame);
            }
        }
        caption
    }
}
