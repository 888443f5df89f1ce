//! Questions that take many games to answer, and their answers as data and in sentences. Nothing here prints.

mod runner;

mod job;

mod sample;

mod simulate;

pub mod compare;

mod hunt;

pub mod tune;

mod solve;

pub mod tournament;

mod best_play;

mod balance;
mod trial;

pub use balance::{Balance, BalanceResult, CardEffect, ChoiceBalance, SeatBalance};
pub use best_play::{BestPlay, BestPlayResult, GivenPlay, OptionShare, Situation, UnusedOption};
pub use compare::{Comparison, ComparisonResult, ComparisonRow, PlannedRow, Quantity, RuleEffect, combinations};
pub use hunt::{Budget, Find, Hunt, Hunted, Target};
pub use job::Job;
pub use runner::{Runner, Watcher, complete};
pub use simulate::{
    Batch, Distribution, ExampleGame, Figures, Games, Group, GroupRow, Groups, LeadStatistics, Measures, Outcomes,
    Record, Replay, Run, Share, Simulation, Statistics, Summary, Totals, Z_95, check_tally_name, z_for_all,
};
pub use solve::{Solution, solve};
pub use tournament::{Pair, Standing, Tournament, TournamentResult};
pub use trial::trial;
pub use tune::{Suggestion, Tuning, TuningResult};
