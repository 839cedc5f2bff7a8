//! Reads the mazes that were handed in for one exercise, and gives them a mark.

use std::io::Read;

use super::member::Work;
use super::{Exercise, Mark, Member, State};
use crate::analyze::Claim;
use crate::check::{Answer, Conclusion, Detail, Judge, Outcome, Tally, Verdict};
use crate::format::{Reader, Reading};
use crate::input::located::located;
use crate::input::{ReadError, ReadOptions};
use crate::maze::Mask;
use crate::support::text::counted;

pub(super) struct Marking<'a> {
    pub member: &'a Member,
    pub exercise: &'a Exercise,
    masks: &'a [Mask],
    options: ReadOptions,
    judge: Judge,
    tally: Tally,
    /// Of all the mazes that were judged.
    pub cells: usize,
    pub mazes: usize,
    has_sign: bool,
    /// What is said of the first maze that has failed, and of the first that has no verdict.
    failure: Option<String>,
    doubt: Option<String>,
    example: Option<Verdict>,
    /// The first, as it follows a message.
    remark: Option<String>,
}

impl<'a> Marking<'a> {
    pub fn new(member: &'a Member, work: &'a Work) -> Self {
        let exercise = &work.exercise;
        let mut demands = exercise.demands.clone();
        demands.uniform |= exercise.is_unbiased();
        let mut options = ReadOptions {
            shape: exercise.shape,
            numbering: member.numbering,
            ..ReadOptions::default()
        };
        demands.apply_to(&mut options);
        let judge = Judge::new(demands);
        Self {
            member,
            exercise,
            masks: &work.masks,
            options,
            tally: judge.tally(),
            judge,
            cells: 0,
            mazes: 0,
            has_sign: false,
            failure: None,
            doubt: None,
            example: None,
            remark: None,
        }
    }

    pub fn options(&self) -> ReadOptions {
        self.options.clone()
    }

    /// Judges each maze of a file, or of what a program has printed.
    pub fn read(&mut self, name: &str, input: Result<impl Read, ReadError>) {
        match input.and_then(|input| Reader::new(input, self.options())) {
            Ok(mut reader) => {
                std::iter::from_fn(|| reader.read()).for_each(|own| self.add(name, own));
            }
            Err(error) => self.add_error(name, &error),
        }
    }

    fn add(&mut self, name: &str, Reading { map, provenance }: Reading) {
        // A title in a box reads as a maze of one cell.
        if map.as_ref().is_ok_and(|own| own.size().area() == 1) {
            return;
        }
        if let Some(remark) = provenance.remarks.first() {
            self.remark.get_or_insert_with(|| format!("; warning: {}", remark.problem().advised()));
        }
        let judged =
            map.and_then(|map| self.judge.check_read(map.into_maze(), &provenance, &self.options));
        let mut verdict = match judged {
            Ok(verdict) => verdict,
            Err(error) => return self.add_error(name, &error),
        };
        verdict.outcomes.extend(self.against_masks(&verdict));
        self.tally.add(&verdict);
        self.mazes += 1;
        self.cells += verdict.maze.grid().area();
        self.has_sign = self.has_sign || self.exercise.sign.is_some_and(|own| own.is_in(&verdict));
        if !verdict.holds() && self.failure.is_none() {
            self.failure = Some(match provenance.number {
                0 => format!("{name}: {verdict}"),
                number => format!("{name} (map {number}): {verdict}"),
            });
            self.example = Some(verdict);
        }
    }

    /// A maze of the size of a mask in the folder was made from that.
    fn against_masks(&self, verdict: &Verdict) -> Option<Outcome> {
        let fitting = self.masks.iter().filter(|mask| mask.size() == verdict.maze.size());
        let outcomes = fitting.map(|mask| {
            let claim = Claim::Mask(mask.clone());
            Outcome { claim: claim.name(), evidence: claim.check(&verdict.maze).err() }
        });
        outcomes.min_by_key(|own| own.evidence.is_some())
    }

    fn add_error(&mut self, name: &str, error: &ReadError) {
        let is_malformed = match error {
            ReadError::Malformed(_) => true,
            ReadError::InDoubt(doubt) => doubt.is_slip(),
            ReadError::Refused(_) | ReadError::Io(_) => false,
        };
        if is_malformed {
            self.tally.count(false);
            self.failure.get_or_insert_with(|| located(name, error));
        } else {
            self.doubt.get_or_insert_with(|| located(name, error));
        }
    }

    /// Whether some of the input has no verdict.
    pub fn has_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    /// Whether no further maze could make it ok.
    pub fn is_settled(&self) -> bool {
        self.failure.is_some() || self.has_doubt()
    }

    pub fn mark(&self) -> Mark {
        let conclusion = self.conclude();
        let count = counted(conclusion.mazes, "maze");
        let lack = self.exercise.sign.filter(|_| !self.has_sign);
        let (state, message) = match (conclusion.answer(), &self.failure, &self.doubt, lack) {
            (_, Some(failure), ..) if conclusion.mazes == 1 => (State::Fail, failure.clone()),
            (_, Some(failure), ..) => (State::Fail, format!("{count}: {conclusion}\n{failure}")),
            (Answer::No, ..) => (State::Fail, format!("{count}: {conclusion}")),
            (_, _, Some(doubt), _) => (State::Unsure, doubt.clone()),
            _ if conclusion.mazes == 0 => {
                (State::Unsure, "there is no maze of more than one cell".into())
            }
            (Answer::Unsure, ..) => (State::Unsure, format!("{count}: {conclusion}")),
            (.., Some(sign)) => (State::Unsure, format!("{count}: {}", sign.lack())),
            (Answer::Yes, ..) => (
                State::Ok,
                format!("{count}: {conclusion}{}", self.remark.as_deref().unwrap_or_default()),
            ),
        };
        Mark { example: self.example.clone(), ..self.stated(state, message) }
    }

    /// Where uniformity is tested unasked, whichever of the two tests can tell decides.
    fn conclude(&self) -> Conclusion {
        let mut conclusion = self.tally.conclude(Detail::Answer);
        let findings = &mut conclusion.findings;
        if self.exercise.is_unbiased() && !self.exercise.demands.uniform {
            let is_decided = findings.iter().any(|own| own.answer != Answer::Unsure);
            findings
                .retain(|own| own.answer != Answer::Unsure || !is_decided && own.test != "uniform");
        }
        conclusion
    }

    pub fn stated(&self, state: State, message: String) -> Mark {
        Mark {
            member: self.member.name().into(),
            exercise: self.exercise.name.clone(),
            state,
            message,
            example: None,
        }
    }
}
