//! Closures that use the very list that they are called on: `cards.all(|c| c.suit == cards[0].suit)`.
//!
//! Rhai locks the list during the call, and then fails. Where the call only reads, it can work on a copy.

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::usage::{links, variable};

const READING_METHODS: [&str; 13] = [
    "all",
    "some",
    "map",
    "filter",
    "reduce",
    "reduce_rev",
    "find",
    "find_map",
    "index_of",
    "zip",
    "order",
    "order_by",
    "extract",
];

/// The variable at the start of such a chain of calls.
pub struct SelfCapture {
    pub name: String,
    pub at: Position,
    pub only_reads: bool,
}

pub fn find(ast: &AST) -> Vec<SelfCapture> {
    let mut found: Vec<SelfCapture> = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..)))) = path.last()
            && let Some(root) = links(chain).next()
            && let Some(name) = variable(root).filter(|&name| name != "game")
        {
            let mut methods =
                links(chain).filter_map(|link| if let Expr::MethodCall(call, _) = link { Some(call) } else { None });
            if methods.clone().flat_map(|call| &call.args).any(|argument| captures(argument, name)) {
                let only_reads = methods.next().is_some_and(|first| READING_METHODS.contains(&first.name.as_str()));
                found.push(SelfCapture { name: name.to_owned(), at: root.position(), only_reads });
            }
        }
        true
    });
    found
}

fn captures(argument: &Expr, name: &str) -> bool {
    let Expr::Stmt(closure) = argument else { return false };
    matches!(closure.statements().first(), Some(Stmt::Share(shared)) if shared.iter().any(|(captured, _)| captured.name == name))
}
