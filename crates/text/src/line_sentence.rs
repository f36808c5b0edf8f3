//! Builds one sentence for each line of code that runs, with the line's current values. The catalog
//! key is `line-` followed by the line's anchor, plus `-yes` or `-no` for a condition. The key is
//! looked up in the algorithm's section, and then in the `run` section.

use super::listing::{CodeLanguage, Listing};
use super::names::{self, BoardNotation};
use super::sentence::with_common_placeholders;
use super::{Message, PlaceholderValue, msg, own_or_shared_key};
use nqueens_engine::Search;
use nqueens_engine::describe::{Anchor, Call, ExecutedLine, LineId, LineKind, Snapshot, Value};

/// Describes the line of code that ran last. Returns `None` if no line has run yet.
pub fn describe_line(
    search: &Search,
    snapshot: &Snapshot,
    listing: &Listing,
    base: usize,
) -> Option<Message> {
    let names = BoardNotation::new(search, base);
    let line = LineDescriber { search, snapshot, listing, names, passed: *snapshot.lines.last()? };
    let message = match line.passed.kind {
        LineKind::Call => line.describe_call(),
        LineKind::Return => line.describe_return(),
        LineKind::Line => line.describe_statement(line.passed.id.anchor()?),
    };
    Some(with_common_placeholders(message, snapshot, search, names))
}

struct LineDescriber<'a> {
    search: &'a Search,
    snapshot: &'a Snapshot,
    listing: &'a Listing,
    names: BoardNotation,
    passed: ExecutedLine,
}

impl LineDescriber<'_> {
    /// Returns the algorithm's own wording of a message, or the shared wording if it has none.
    fn algorithm_message(&self, name: &str) -> Message {
        msg!(own_or_shared_key(self.search.algorithm.name(), "run", name))
    }

    /// Adds the caller's name, and the number of the line that made the call, to a message.
    fn with_caller(&self, message: Message, caller: &Call) -> Message {
        message
            .with("caller", self.listing.format_call(caller))
            .with("line", self.listing.number(caller.line))
    }

    fn describe_call(&self) -> Message {
        match &self.snapshot.state.calls[..] {
            [.., caller, call] => {
                let key =
                    if call.function == LineId::SEARCH { "run.recursion" } else { "run.call" };
                self.with_caller(msg!(key, call = self.listing.format_call(call)), caller)
            }
            calls => msg!("run.first-call", call = self.listing.format_call(&calls[0])),
        }
    }

    fn describe_return(&self) -> Message {
        let call = self.snapshot.returned.as_ref().expect("a call has just returned");
        let Some(caller) = self.snapshot.state.calls.last() else {
            return msg!("run.last-return", call = self.listing.format_call(call));
        };
        // A helper function's arguments may have changed since it was called, so only its name is
        // shown.
        let helper = self.listing.function_name(call.function);
        let message = match (self.passed.outcome, caller.locals.first()) {
            (Some(value), _) => {
                msg!(
                    "run.return-value",
                    call = helper,
                    value = self.format_value(&Value::Bool(value))
                )
            }
            (None, Some((variable, value))) if call.function == LineId::SEARCH => msg!(
                "run.return-to-loop",
                call = self.listing.format_call(call),
                variable = &**variable,
                value = self.format_value(value)
            ),
            (None, _) => msg!("run.return", call = helper),
        };
        self.with_caller(message, caller)
    }

    fn describe_statement(&self, anchor: Anchor) -> Message {
        let snapshot = self.snapshot;
        let n = self.search.n;
        let suffix = match self.passed.outcome {
            Some(true) => "-yes",
            Some(false) => "-no",
            None => "",
        };
        let mut message = self.algorithm_message(&format!("line-{anchor}{suffix}"));
        for (name, value) in snapshot.state.calls.last().into_iter().flat_map(Call::variables) {
            let Value::Int(number) = *value else {
                message = message.with(*name, self.format_value(value));
                continue;
            };
            // `{k-level}` names the row or column whose index is in the variable `k`.
            if let Ok(level) = usize::try_from(number) {
                let placeholder = format!("{}-level", &**name);
                message = message.with(placeholder.as_str(), self.names.describe_level(level));
            }
        }
        if let Some(access) =
            snapshot.accesses.iter().find(|access| access.at == snapshot.lines.len())
        {
            let array = snapshot.array(access.cell.array);
            let value = array.elements[access.cell.index].value().unwrap_or(0);
            let value = match array.flag_line_kind() {
                Some(_) => Value::Bool(value == 1),
                None => Value::Int(value.into()),
            };
            message = message.with("cell", names::element_name(snapshot, access.cell, n));
            message = message.with("value", self.format_value(&value));
        }
        let counter = self.algorithm_message("counter");
        let loop_end_key = if self.listing.code == CodeLanguage::Python {
            "run.range-over"
        } else {
            "run.count-over"
        };
        let loop_end = msg!(loop_end_key, counter = counter.clone(), n = n);
        let lines = self.listing.line(anchor).related_board_lines(self.search.order);
        let lines = lines
            .into_iter()
            .map(|line| PlaceholderValue::on_board_line(line, names::board_line_name(line)));
        // A sentence that gives both a variable and its place on the board says why they differ.
        let numbering = if self.names.base == 0 {
            msg!("word.plain", text = "")
        } else {
            msg!("run.numbering")
        };
        message
            .with("numbering", numbering)
            .with("counter", counter)
            .with("over", loop_end)
            .with("lines", PlaceholderValue::list(lines))
    }

    fn format_value(&self, value: &Value) -> String {
        self.listing.format_literal(value, self.search.n)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::Lang;
    use nqueens_engine::Run;
    use nqueens_engine::samples::{
        one_search_per_algorithm_and_bug, searches_with_one_line_left_out,
    };

    #[test]
    fn every_line_has_a_sentence_with_all_its_values() {
        let mut missing = std::collections::BTreeSet::new();
        let searches =
            [one_search_per_algorithm_and_bug(5), searches_with_one_line_left_out(4)].concat();
        for (search, &code) in searches.iter().zip(CodeLanguage::VARIANTS.iter().cycle()) {
            let mut run = Run::new(search);
            let listing = Listing::new(search, code, Lang::default());
            for _ in 0..1_500 {
                run.for_each_line_of_next_step(&mut |snapshot| {
                    let message = describe_line(search, snapshot, &listing, 0).unwrap();
                    let texts = Lang::all().into_iter().map(|lang| message.text(lang));
                    missing.extend(
                        texts.filter(|text| text.contains(['{', '}']) || text.contains("line-")),
                    );
                });
                run.step();
            }
        }
        assert!(missing.is_empty(), "{missing:#?}");
    }
}
