//! Routes of waypoints, for a pilot to follow.
//!
//! A route has one instruction to a line, and `#` starts a comment:
//!
//! | Line | Meaning |
//! |---|---|
//! | `go X Z` | Run to that point and on to the next without slowing |
//! | `stop X Z` | Run to it and come to rest there |
//! | `jump X Z` | Jump with the key held, steer for that point, and go on once landed |
//! | `drop X Z` | Run off an edge, steer for that point, and go on once landed |
//! | `wait SECONDS` | Stand still |
//! | `until SECONDS PERIOD` | Stand still until the run's clock is next `SECONDS` past a multiple of `PERIOD` |
//! | `naive`, `corrected` | Switch to that controller |
//! | `above Y`, `below Y` | Stand still until the feet have passed that height |

use surefoot::collision::Point;
use surefoot::controller::Kind;

/// One line of a route. A place is at height 0.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Go(Point),
    Stop(Point),
    Jump(Point),
    Drop(Point),
    Wait(f64),
    Until { seconds: f64, period: f64 },
    Above(f64),
    Below(f64),
    Switch(Kind),
}

/// The lines that are not blank, without their comments, each with its number.
pub fn lines(route: &str) -> impl Iterator<Item = (usize, &str)> {
    let codes = route
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(codes).filter(|(_, code)| !code.is_empty())
}

impl Instruction {
    pub fn parse(code: &str) -> Result<Self, String> {
        let mut words = code.split_whitespace();
        let verb = words.next().unwrap_or_default();
        let numbers: Result<Vec<f64>, _> = words.map(str::parse).collect();
        let numbers = numbers.map_err(|_| "expected numbers")?;
        Ok(match (verb, &numbers[..]) {
            ("go", &[x, z]) => Self::Go(Point::new(x, 0.0, z)),
            ("stop", &[x, z]) => Self::Stop(Point::new(x, 0.0, z)),
            ("jump", &[x, z]) => Self::Jump(Point::new(x, 0.0, z)),
            ("drop", &[x, z]) => Self::Drop(Point::new(x, 0.0, z)),
            ("wait", &[seconds]) => Self::Wait(seconds),
            ("until", &[seconds, period]) => Self::Until { seconds, period },
            ("above", &[y]) => Self::Above(y),
            ("below", &[y]) => Self::Below(y),
            ("naive", []) => Self::Switch(Kind::Naive),
            ("corrected", []) => Self::Switch(Kind::Corrected),
            _ => return Err("this is no instruction".into()),
        })
    }

    /// Whether a wait that began at the time `start` goes on, at `time` and with the feet at `height`.
    pub fn is_waiting(self, start: f64, time: f64, height: f64) -> bool {
        match self {
            Self::Wait(seconds) => time < start + seconds,
            Self::Until { seconds, period } => time < start + (seconds - start).rem_euclid(period),
            Self::Above(y) => height < y,
            Self::Below(y) => height > y,
            _ => false,
        }
    }
}
