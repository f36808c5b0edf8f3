//! One sentence for each line that runs, with its values. A line's sentence is `line-` and its
//! anchor, with `-yes` or `-no` for a condition, in the algorithm's section or else in `run`.

use super::listing::{Code, Listing};
use super::names::{self, Names};
use super::sentence::with_values;
use super::{Message, Phrase, msg, own_or_shared};
use nqueens_engine::Search;
use nqueens_engine::describe::{Anchor, Call, LineId, LineKind, Moment, Passed, Value};

/// Of the last line that `moment` has passed, if it has passed any.
pub fn describe(
    search: &Search,
    moment: &Moment,
    listing: &Listing,
    base: usize,
) -> Option<Message> {
    let line = PassedLine { search, moment, listing, passed: *moment.lines.last()? };
    let said = match line.passed.kind {
        LineKind::Call => line.call(),
        LineKind::Return => line.leave(),
        LineKind::Line => line.statement(line.passed.id.anchor()?),
    };
    Some(with_values(said, moment, search, Names::of(search, base)))
}

struct PassedLine<'a> {
    search: &'a Search,
    moment: &'a Moment,
    listing: &'a Listing,
    passed: Passed,
}

impl PassedLine<'_> {
    fn own(&self, name: &str) -> Message {
        msg!(own_or_shared(self.search.algorithm.name(), "run", name))
    }

    /// Adds the call that waits, and the line that it waits at.
    fn with_caller(&self, said: Message, caller: &Call) -> Message {
        said.with("caller", self.listing.call_name(caller))
            .with("line", self.listing.number(caller.line))
    }

    fn call(&self) -> Message {
        match &self.moment.state.calls[..] {
            [.., caller, call] => {
                let key =
                    if call.function == LineId::SEARCH { "run.recursion" } else { "run.call" };
                self.with_caller(msg!(key, call = self.listing.call_name(call)), caller)
            }
            calls => msg!("run.first-call", call = self.listing.call_name(&calls[0])),
        }
    }

    fn leave(&self) -> Message {
        let call = self.moment.returned.as_ref().expect("a call has just returned");
        let Some(caller) = self.moment.state.calls.last() else {
            return msg!("run.last-return", call = self.listing.call_name(call));
        };
        // A helper's arguments may have changed since it was called, so it goes by its name alone.
        let helper = self.listing.function(call.function);
        let said = match (self.passed.outcome, caller.locals.first()) {
            (Some(value), _) => {
                msg!("run.return-value", call = helper, value = self.literal(&Value::Bool(value)))
            }
            (None, Some((variable, value))) if call.function == LineId::SEARCH => msg!(
                "run.return-to-loop",
                call = self.listing.call_name(call),
                variable = &**variable,
                value = self.literal(value)
            ),
            (None, _) => msg!("run.return", call = helper),
        };
        self.with_caller(said, caller)
    }

    fn statement(&self, anchor: Anchor) -> Message {
        let (moment, n) = (self.moment, self.search.n);
        let ending = self.passed.outcome.map_or("", |holds| if holds { "-yes" } else { "-no" });
        let mut said = self.own(&format!("line-{anchor}{ending}"));
        for (name, value) in moment.state.calls.iter().rev().take(1).flat_map(Call::variables) {
            if !matches!(value, Value::Int(_)) {
                said = said.with(*name, self.literal(value));
            }
        }
        if let Some(access) = moment.accesses.iter().find(|access| access.at == moment.lines.len())
        {
            let array = moment.array(access.cell.array);
            let value = array.cells[access.cell.index].value().unwrap_or(0);
            let value = match array.flag_line() {
                Some(_) => Value::Bool(value == 1),
                None => Value::Int(value.into()),
            };
            said = said.with("cell", names::cell(moment, access.cell, n));
            said = said.with("value", self.literal(&value));
        }
        let counter = self.own("counter");
        let over =
            if self.listing.code == Code::Python { "run.range-over" } else { "run.count-over" };
        let over = msg!(over, counter = counter.clone(), n = n);
        let lines = self.listing.line(anchor).board_lines(self.search.order);
        let lines = lines.into_iter().map(|line| Phrase::on_line(line, names::line(line)));
        said.with("counter", counter).with("over", over).with("lines", Phrase::list(lines))
    }

    fn literal(&self, value: &Value) -> String {
        self.listing.literal(value, self.search.n)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::Lang;
    use nqueens_engine::Run;
    use nqueens_engine::samples::{every_removal, every_search};

    #[test]
    fn every_line_has_a_sentence_with_all_its_values() {
        let mut missing = std::collections::BTreeSet::new();
        let searches = [every_search(5), every_removal(4)].concat();
        for (search, &code) in searches.iter().zip(Code::VARIANTS.iter().cycle()) {
            let (mut run, listing) =
                (Run::new(search), Listing::new(search, code, Lang::default()));
            for _ in 0..1_500 {
                run.next_lines(&mut |moment| {
                    let said = describe(search, moment, &listing, 0).unwrap();
                    let texts = Lang::all().into_iter().map(|lang| said.text(lang));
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
