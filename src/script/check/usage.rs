//! One walk over a script's syntax tree, noting every name that it defines or uses.

use std::collections::HashSet;

use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Position, Stmt};
use serde_json::{Map, Value};

use super::definitions::is_closure_name;

pub struct Name {
    pub text: String,
    pub at: Position,
}

pub struct Call {
    pub name: Name,
    /// Counting the value before the dot, for a method.
    pub arguments: usize,
    pub is_method: bool,
    /// The first argument, if it is written out as text.
    pub text_argument: Option<String>,
}

/// A property that is compared with values that are written out: `card.suit == "H"`.
pub struct PropertyComparison {
    pub property: Name,
    pub values: Vec<Dynamic>,
}

#[derive(Default)]
pub struct Usage {
    pub calls: Vec<Call>,
    /// The places of the methods that are called on `game`.
    pub calls_on_game: Vec<Position>,
    pub properties: Vec<Name>,
    /// The `b` of each `a.b`, with the variable `a`.
    pub variable_properties: Vec<(String, Name)>,
    pub comparisons: Vec<PropertyComparison>,
    /// Declared anywhere, parameters included.
    pub variables: Vec<String>,
    /// Keys that the script may put in a map.
    pub keys: HashSet<String>,
    /// Those that it plainly does: the keys of maps that it writes out, assigns to, or reads from `game.state`.
    pub own_keys: HashSet<String>,
    /// Whether it also puts in keys that it works out, as in `map[name] = 1`.
    pub computes_keys: bool,
    /// Whether it uses `params` other than by naming one entry.
    pub passes_params_on: bool,
    /// The names in `params.get("name")`, which need not be there.
    pub optional_params: Vec<String>,
    /// The `b` of each `a.state.b`.
    state_entries: Vec<String>,
    /// The places of the names that are only shown, in `${...}` or by `say` or `print`.
    shown: HashSet<Position>,
    /// Variables, functions and texts, any of which can name a function.
    mentioned: HashSet<String>,
}

impl Usage {
    pub fn of(ast: &AST) -> Self {
        let mut usage = Self::default();
        let named_functions = ast.iter_functions().filter(|function| !is_closure_name(function.name));
        usage.variables.extend(named_functions.flat_map(|function| function.params).map(String::from));
        ast.walk(&mut |path| usage.visit(path));
        // Functions are walked in hash order, and the first fault in the file is the one to report.
        usage.calls.sort_by_key(|call| call.name.at);
        usage.properties.sort_by_key(|name| name.at);
        usage.variable_properties.sort_by_key(|(_, name)| name.at);
        usage.comparisons.sort_by_key(|comparison| comparison.property.at);
        usage.variables.sort();
        usage.keys.extend(usage.own_keys.iter().cloned());
        // Not among `keys`, so that one which is read and never set is found.
        usage.own_keys.extend(std::mem::take(&mut usage.state_entries));
        usage
    }

    /// Notes the keys of the maps that the script can get from `params`.
    pub fn add_params(&mut self, params: &Map<String, Value>) {
        let mut inside: Vec<&Value> = params.values().collect();
        let mut keys: Vec<String> = if self.passes_params_on { params.keys().cloned().collect() } else { Vec::new() };
        while let Some(value) = inside.pop() {
            match value {
                Value::Array(items) => inside.extend(items),
                Value::Object(map) => {
                    keys.extend(map.keys().cloned());
                    inside.extend(map.values());
                }
                _ => {}
            }
        }
        self.keys.extend(keys.iter().cloned());
        self.own_keys.extend(keys);
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }

    /// Whether a setting is used for more than to be shown.
    pub fn computes_with_param(&self, name: &str) -> bool {
        self.passes_params_on
            || self.properties_of("params").any(|read| read.text == name && !self.shown.contains(&read.at))
    }

    pub fn reads_property(&self, name: &str) -> bool {
        self.properties.iter().any(|property| property.text == name)
    }

    pub fn properties_of(&self, variable: &str) -> impl Iterator<Item = &Name> {
        self.variable_properties.iter().filter(move |(owner, _)| owner == variable).map(|(_, name)| name)
    }

    fn visit(&mut self, path: &[ASTNode<'_>]) -> bool {
        match path {
            [.., ASTNode::Stmt(statement)] => self.statement(statement),
            [.., parent, ASTNode::Expr(expression)] => self.expression(expression, Some(parent)),
            [ASTNode::Expr(expression)] => self.expression(expression, None),
            _ => {}
        }
        true
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FnCall(call, at) => self.call(call, *at, false),
            Stmt::Var(declared, ..) => self.variables.push(declared.0.name.to_string()),
            Stmt::For(the_loop, _) => self.variables.push(the_loop.0.name.to_string()),
            Stmt::Assignment(assignment) => {
                let target = &assignment.1.lhs;
                self.computes_keys |=
                    links(target).skip(1).any(|link| !matches!(link, Expr::Property(..) | Expr::StringConstant(..)));
                if let Some(name) = links(target).last().and_then(property) {
                    self.own_keys.insert(name.text);
                }
            }
            Stmt::TryCatch(..) => {
                self.keys.extend(["error", "line", "position", "source", "function"].map(String::from))
            }
            // Rhai's own walk skips the value of a `break`.
            Stmt::BreakLoop(Some(value), ..) => {
                value.walk(&mut Vec::new(), &mut |path| self.visit(path));
            }
            _ => {}
        }
    }

    fn expression(&mut self, expression: &Expr, parent: Option<&ASTNode<'_>>) {
        match expression {
            Expr::FnCall(call, at) => self.call(call, *at, false),
            Expr::MethodCall(call, at) => self.call(call, *at, true),
            Expr::Dot(pair, ..) if variable(&pair.lhs) == Some("game") => {
                if let Some(link) = links(&pair.rhs).next() {
                    self.calls_on_game.push(link.position());
                }
            }
            Expr::Property(..) => {
                if let Some(name) = property(expression) {
                    self.properties.push(name);
                }
            }
            Expr::InterpolatedString(parts, _) => self.note_shown(parts),
            Expr::Map(entries, _) => self.own_keys.extend(entries.0.iter().map(|(key, _)| key.name.to_string())),
            Expr::StringConstant(text, _) => {
                self.keys.insert(text.to_string());
                self.mentioned.insert(text.to_string());
            }
            Expr::Variable(variable, ..) => self.variable_use(&variable.1, expression, parent),
            _ => {}
        }
    }

    /// `expression` is the variable called `name`.
    fn variable_use(&mut self, name: &str, expression: &Expr, parent: Option<&ASTNode<'_>>) {
        let entry = parent.and_then(|chain| entry_read_from(expression, chain));
        if name == "params" {
            // A closure captures the whole of `params`, and its body shows which entries it reads.
            let is_captured = matches!(parent, Some(ASTNode::Expr(Expr::FnCall(call, _))) if is_capture(call));
            let optional = parent.and_then(name_that_is_got);
            self.passes_params_on |= entry.is_none() && optional.is_none() && !is_captured;
            self.optional_params.extend(optional);
        }
        if let Some(ASTNode::Expr(chain)) = parent {
            self.state_entries.extend(state_entry(chain));
        }
        if let Some(entry) = entry {
            self.variable_properties.push((name.to_owned(), entry));
        }
        self.mentioned.insert(name.to_owned());
    }

    fn call(&mut self, call: &FnCallExpr, at: Position, is_method: bool) {
        if let ("==" | "!=", [a, b]) = (call.name.as_str(), call.args.as_slice()) {
            self.compare(a, b.get_literal_value(None).into_iter().collect());
            self.compare(b, a.get_literal_value(None).into_iter().collect());
        }
        if ["say", "caption", "print"].contains(&call.name.as_str()) {
            self.note_shown(&call.args);
        }
        if call.op_token.is_none() {
            let text_argument = call.args.first().and_then(|first| first.get_literal_value(None)?.into_string().ok());
            let name = Name { text: call.name.to_string(), at };
            self.computes_keys |= call.name == "set";
            self.mentioned.insert(name.text.clone());
            self.calls.push(Call {
                name,
                arguments: call.args.len() + usize::from(is_method),
                is_method,
                text_argument,
            });
        }
    }

    fn note_shown(&mut self, values: &[Expr]) {
        for value in values {
            self.shown.extend(links(without_braces(value)).filter_map(property).map(|name| name.at));
        }
    }

    fn compare(&mut self, subject: &Expr, values: Vec<Dynamic>) {
        if !is_in_own_map(subject)
            && let Some(property) = links(subject).last().and_then(property)
        {
            self.comparisons.push(PropertyComparison { property, values });
        }
    }
}

/// The parts of a chain such as `a.b[0].c()`, which Rhai nests to the right.
pub fn links(chain: &Expr) -> impl Iterator<Item = &Expr> + Clone {
    // The flag says that the right side is one link, as `b.c` is in `a[b.c]`.
    let mut rest = Some((chain, false));
    std::iter::from_fn(move || match rest.take()? {
        (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _), false) => {
            rest = Some((&pair.rhs, flags.contains(ASTFlags::BREAK)));
            Some(&pair.lhs)
        }
        (last, _) => Some(last),
    })
}

/// If `expression` is a closure: the name of its function, and how many variables it captures.
///
/// Rhai parses `|x| ..` to a pointer to a function with no name. What it captures is shared, and curried as that
/// function's first parameters.
pub fn closure_name(expression: &Expr) -> Option<(String, usize)> {
    let (pointer, captured) = match expression {
        Expr::Stmt(block) => match block.statements() {
            [Stmt::Share(shared), Stmt::Expr(curried)] => match &**curried {
                Expr::FnCall(curry, _) => (&curry.args[0], shared.len()),
                _ => return None,
            },
            _ => return None,
        },
        other => (other, 0),
    };
    let Expr::DynamicConstant(pointer, _) = pointer else { return None };
    Some((pointer.read_lock::<FnPtr>()?.fn_name().to_owned(), captured))
}

/// The `b` of `a.b` or `a["b"]`, if `root` is the very `a` that the chain starts with.
fn entry_read_from(root: &Expr, chain: &ASTNode<'_>) -> Option<Name> {
    let ASTNode::Expr(chain) = chain else { return None };
    let mut links = links(chain);
    if !std::ptr::eq(links.next()?, root) {
        return None;
    }
    match links.next()? {
        Expr::StringConstant(text, at) => Some(Name { text: text.to_string(), at: *at }),
        link => property(link),
    }
}

/// The `b` of `a.state.b`.
fn state_entry(chain: &Expr) -> Option<String> {
    let state = links(chain).position(|link| property(link).is_some_and(|name| name.text == "state"))?;
    let entry = links(chain).nth(state + 1)?;
    property(entry).map(|name| name.text)
}

/// The `name` of `map.get("name")`.
fn name_that_is_got(chain: &ASTNode<'_>) -> Option<String> {
    let ASTNode::Expr(chain) = chain else { return None };
    match links(chain).nth(1)? {
        Expr::MethodCall(call, _) if call.name == "get" => {
            call.args.first()?.get_literal_value(None)?.into_string().ok()
        }
        _ => None,
    }
}

/// Whether this is the call by which Rhai gives a closure the variables that it captures.
fn is_capture(call: &FnCallExpr) -> bool {
    call.name == "curry" && call.args.first().is_some_and(|first| matches!(first, Expr::DynamicConstant(..)))
}

/// Where an expression starts, not counting brackets. Rhai gives the place of the operator for `a + b`.
pub fn first_position(expression: &Expr) -> Position {
    match expression {
        Expr::FnCall(call, at) if call.op_token.is_some() || call.name == "contains" => {
            call.args.iter().map(first_position).fold(*at, Position::min)
        }
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => first_position(&pair.lhs),
        Expr::And(terms, _) | Expr::Or(terms, _) => first_position(&terms[0]),
        other => other.start_position(),
    }
}

/// The `x` of `{ x }`. Any other expression is left as it is.
pub fn without_braces(value: &Expr) -> &Expr {
    match value {
        Expr::Stmt(block) if let [Stmt::Expr(only)] = block.statements() => only,
        _ => value,
    }
}

/// Whether a chain goes through `params` or `.state`. Those maps can hold anything under any name.
pub fn is_in_own_map(chain: &Expr) -> bool {
    links(chain).any(|link| variable(link) == Some("params") || property(link).is_some_and(|name| name.text == "state"))
}

pub fn variable(expression: &Expr) -> Option<&str> {
    if let Expr::Variable(variable, ..) = expression { Some(&variable.1) } else { None }
}

pub fn property(link: &Expr) -> Option<Name> {
    if let Expr::Property(names, at) = link { Some(Name { text: names.2.to_string(), at: *at }) } else { None }
}
