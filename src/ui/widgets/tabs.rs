//! The tab bar for switching between views.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Tabs, Widget};

use crate::classroom::View;
use crate::ui::context::UiContext;

pub struct ViewTabs {
    pub ui: UiContext,
    pub views: &'static [View],
    pub current: View,
}

impl ViewTabs {
    /// Returns the tab titles. They show digits and names if both fit, then names alone, and
    /// otherwise digits with only the current view's name.
    fn titles(&self, width: u16) -> Vec<Line<'static>> {
        let titles = |has_digits: bool, has_names: bool| -> Vec<_> {
            let title = |(digit, &view): (usize, &View)| {
                let mut line = Line::raw(" ");
                if has_digits {
                    line.push_span(Span::styled(format!("{digit} "), self.ui.theme.dim));
                }
                if has_names || view == self.current {
                    line.push_span(format!(
                        "{} ",
                        self.ui.translate(&format!("view.{}", view.into_str()))
                    ));
                }
                line
            };
            (1..).zip(self.views).map(title).collect()
        };
        let mut candidates = [titles(true, true), titles(false, true)].into_iter();
        candidates
            .find(|candidate| candidate.iter().map(Line::width).sum::<usize>() <= width.into())
            .unwrap_or_else(|| titles(true, false))
    }

    pub fn view_at(&self, x: u16, width: u16) -> Option<View> {
        let mut end = 0;
        let contains_x = |title: &Line| {
            end += title.width();
            usize::from(x) < end
        };
        Some(self.views[self.titles(width).iter().position(contains_x)?])
    }
}

impl Widget for ViewTabs {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let tabs = Tabs::new(self.titles(area.width))
            .select(self.views.iter().position(|&view| view == self.current));
        tabs.divider("").padding("", "").highlight_style(self.ui.theme.label).render(area, buffer);
    }
}
