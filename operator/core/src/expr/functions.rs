//! The functions that expressions can call: CEL's, its extensions', and Pawl's.

use std::sync::{Arc, LazyLock};

use cel::common::ast::operators;
use cel::common::functions::Function;
use cel::common::types::{CelDouble, CelInt, CelList, CelMap, CelString, CelTimestamp, CelUInt, DYN_TYPE};
use cel::common::value::{CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError, extensions};
use jiff::Timestamp;

use super::{convert, meter};
use crate::cron::{self, Cron};

type Args<'b, 'v> = Vec<CowVal<'b, 'v>>;
type Answer<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

pub(super) const CHARGE: &str = "@charge";
pub(super) const ORDERED: &str = "@ordered";

/// What a misspelt name is compared with.
pub(crate) const NAMES: &str = "size has all exists exists_one map filter contains startsWith endsWith matches int uint \
    double bool string bytes type timestamp duration getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear \
    getHours getMinutes getSeconds getMilliseconds orValue hasValue charAt format indexOf lastIndexOf join lowerAscii \
    upperAscii replace reverse split substring trim distinct flatten slice sort sortBy uuid range toJson fromJson cron";

pub(super) static ENV: LazyLock<Arc<Env>> =
    LazyLock::new(|| Arc::new(declare().expect("no two functions have one signature")));
/// CEL's own functions, for those of ours that only put a price on them.
static PLAIN: LazyLock<Env> = LazyLock::new(|| plain().expect("no two functions have one signature"));

pub(crate) fn is_function(name: &str) -> bool {
    ENV.function(name).is_some() || ["or", "orValue"].contains(&name)
}

/// The function of ours that stands in for `name`, called with `arity` arguments.
pub(super) fn replacement(name: &str, arity: usize) -> Option<&'static str> {
    Some(match (name, arity) {
        (operators::ADD, _) => "@add",
        (operators::SUBSTRACT, _) => "@subtract",
        (operators::MULTIPLY, _) => "@multiply",
        (operators::DIVIDE, _) => "@divide",
        ("lists.range", 1) => "range",
        ("replace", 2 | 3) => "@replace",
        ("join", 1) => "@join",
        ("split", 1 | 2) => "@split",
        ("distinct", 0) => "@distinct",
        ("indexOf", 1 | 2) => "@indexOf",
        ("lastIndexOf", 1 | 2) => "@lastIndexOf",
        ("matches", 1 | 2) => "@matches",
        _ => return None,
    })
}

fn plain() -> Result<Env, DeclarationError> {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::lists, extensions::math, extensions::encoders] {
        env.add_extension(extension)?;
    }
    Ok(env)
}

macro_rules! arithmetic {
    ($name:literal, $able:ident, $operate:ident) => {
        |args| {
            let [left, right] = mixed(args)?;
            let able = left.$able().ok_or_else(|| mismatch($name, &[&left, &right]))?;
            Ok(CowVal::Owned(able.$operate(right.as_ref())?.into_owned()))
        }
    };
}

fn declare() -> Result<Env, DeclarationError> {
    let functions: [(&str, &[usize], Function); 17] = [
        (CHARGE, &[1], |mut args| meter::charge_for(args[0].as_ref()).map(|()| args.swap_remove(0))),
        (ORDERED, &[1], ordered),
        ("@add", &[2], arithmetic!("+", as_adder, add)),
        ("@subtract", &[2], arithmetic!("-", as_subtractor, sub)),
        ("@multiply", &[2], arithmetic!("*", as_multiplier, mul)),
        ("@divide", &[2], arithmetic!("/", as_divider, div)),
        // These can do far more work than the size of their arguments pays for.
        ("@replace", &[3, 4], |args| priced("replace", occurrences(&args) * (1 + length(&args[2])) / 16, args)),
        ("@join", &[2], |args| priced("join", length(&args[0]) * length(&args[1]) / 16, args)),
        ("@split", &[2, 3], |args| priced("split", occurrences(&args), args)),
        ("@distinct", &[1], distinct),
        ("@indexOf", &[2, 3], |args| priced("indexOf", length(&args[0]) * length(&args[1]) / 256, args)),
        ("@lastIndexOf", &[2, 3], |args| priced("lastIndexOf", length(&args[0]) * length(&args[1]) / 256, args)),
        ("@matches", &[2], matches),
        ("range", &[1], range),
        ("toJson", &[1], to_json),
        ("fromJson", &[1], from_json),
        ("cron", &[3], next_cron),
    ];
    let mut env = plain()?;
    for (name, arities, function) in functions {
        for arity in arities {
            env.add_overload(
                name,
                &format!("{name}/{arity}"),
                (0..*arity).map(|_| DYN_TYPE).collect::<Vec<_>>(),
                function,
            )?;
        }
    }
    Ok(env)
}

fn mismatch(name: &str, args: &[&CowVal]) -> ExecutionError {
    let types: Vec<_> = args.iter().map(|arg| arg.get_type().name()).collect();
    ExecutionError::function_error(name, format!("`{name}` does not apply to {}", types.join(" and ")))
}

fn text<'a>(value: &'a CowVal) -> Option<&'a str> {
    value.downcast_ref::<CelString>().map(CelString::inner)
}

fn length(value: &CowVal) -> usize {
    text(value).map(str::len).or_else(|| value.downcast_ref::<CelList>().map(|list| list.len())).unwrap_or(0)
}

/// How often the second argument occurs in the first.
fn occurrences(args: &Args) -> usize {
    text(&args[0]).zip(text(&args[1])).map_or(0, |(whole, part)| whole.matches(part).count())
}

fn priced<'b, 'v>(name: &str, units: usize, args: Args<'b, 'v>) -> Answer<'b, 'v> {
    meter::charge(units)?;
    match PLAIN.function(name).and_then(|function| function.find_overload(true, &args)) {
        Some(function) => function(args),
        None => Err(mismatch(name, &args.iter().collect::<Vec<_>>())),
    }
}

/// Makes both operands fractions if one is.
fn mixed<'b, 'v>(args: Args<'b, 'v>) -> Result<[CowVal<'b, 'v>; 2], ExecutionError> {
    let operands: [CowVal; 2] = args.try_into().map_err(|_| ExecutionError::MissingArgumentOrTarget)?;
    if !operands.iter().any(|operand| operand.downcast_ref::<CelDouble>().is_some()) {
        return Ok(operands);
    }
    Ok(operands.map(|operand| {
        let int = operand.downcast_ref::<CelInt>().map(|int| *int.inner() as f64);
        let whole = int.or_else(|| operand.downcast_ref::<CelUInt>().map(|uint| *uint.inner() as f64));
        whole.map_or(operand, |whole| CowVal::owned(CelDouble::from(whole)))
    }))
}

fn ordered<'b, 'v>(mut args: Args<'b, 'v>) -> Answer<'b, 'v> {
    let Some(map) = args[0].downcast_ref::<CelMap>() else { return Ok(args.swap_remove(0)) };
    let mut keys: Vec<_> = map.keys().collect();
    keys.iter().try_for_each(|key| meter::charge_for(key.inner()))?;
    keys.sort();
    Ok(CowVal::owned(CelList::from(keys.iter().map(|key| key.inner().clone_as_boxed()).collect::<Vec<_>>())))
}

/// CEL's own compares every pair.
fn distinct<'b, 'v>(args: Args<'b, 'v>) -> Answer<'b, 'v> {
    let list = args[0].downcast_ref::<CelList>().ok_or_else(|| mismatch("distinct", &[&args[0]]))?;
    let (mut seen, mut kept) = (std::collections::HashSet::new(), Vec::new());
    for item in list.iter() {
        if seen.insert((item.downcast_ref::<CelString>().is_some(), json_text(item.as_ref())?)) {
            kept.push(item.clone_as_boxed());
        }
    }
    Ok(CowVal::owned(CelList::from(kept)))
}

/// CEL's own compiles a pattern of any size, at no charge.
fn matches<'b, 'v>(args: Args<'b, 'v>) -> Answer<'b, 'v> {
    let (subject, pattern) =
        text(&args[0]).zip(text(&args[1])).ok_or_else(|| mismatch("matches", &[&args[0], &args[1]]))?;
    meter::charge(8 * pattern.len())?;
    let limits = regex_automata::meta::Config::new().nfa_size_limit(Some(1 << 20));
    let regex = regex_automata::meta::Builder::new().configure(limits).build(pattern);
    let regex = regex.map_err(|why| {
        // Finding out that it is too large was work too.
        let _ = meter::charge(why.size_limit().unwrap_or_default() / 16);
        ExecutionError::function_error(
            "matches",
            why.syntax_error().map_or_else(|| why.to_string(), ToString::to_string),
        )
    })?;
    meter::charge(regex.memory_usage() / 16 + regex.memory_usage() * subject.len() / 65536)?;
    Ok(CowVal::owned(cel::common::types::CelBool::from(regex.is_match(subject))))
}

fn range<'b, 'v>(args: Args<'b, 'v>) -> Answer<'b, 'v> {
    let count = *args[0].downcast_ref::<CelInt>().ok_or_else(|| mismatch("range", &[&args[0]]))?.inner();
    meter::charge(count.try_into().unwrap_or(0))?;
    Ok(CowVal::owned(CelList::from((0..count).map(|n| Box::new(CelInt::from(n)) as Box<dyn Val>).collect::<Vec<_>>())))
}

fn json_text(value: &dyn Val) -> Result<String, ExecutionError> {
    let json = convert::from_cel(&value.try_into()?).map_err(|why| ExecutionError::function_error("toJson", why))?;
    Ok(json.to_string())
}

fn to_json<'b, 'v>(args: Args<'b, 'v>) -> Answer<'b, 'v> {
    Ok(CowVal::owned(CelString::from(json_text(args[0].as_ref())?)))
}

fn from_json<'b, 'v>(args: Args<'b, 'v>) -> Answer<'b, 'v> {
    let source = text(&args[0]).ok_or_else(|| mismatch("fromJson", &[&args[0]]))?;
    let parsed = serde_json::from_str(source).map_err(|why| format!("fromJson: {why}"));
    let value = parsed.and_then(|json| convert::json_to_cel(&json));
    value.map(CowVal::Owned).map_err(|why| ExecutionError::function_error("fromJson", why))
}

/// `cron(line, zone)`. The rewrite adds `now` as a third argument.
fn next_cron<'b, 'v>(args: Args<'b, 'v>) -> Answer<'b, 'v> {
    let (Some(line), Some(zone), Some(now)) = (text(&args[0]), text(&args[1]), args[2].downcast_ref::<CelTimestamp>())
    else {
        return Err(mismatch("cron", &[&args[0], &args[1]]));
    };
    meter::charge(50_000)?;
    let next = cron::zone(zone).and_then(|zone| Cron::new(line, zone)).and_then(|cron| {
        let now = Timestamp::from_microsecond(now.inner().timestamp_micros()).ok();
        now.and_then(|now| cron.next(now)).ok_or_else(|| format!("{line:?} never comes"))
    });
    next.map(|time| CowVal::owned(convert::timestamp(time))).map_err(|why| ExecutionError::function_error("cron", why))
}
