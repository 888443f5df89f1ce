//! A script's functions, with their bodies.

use rhai::{AST, ASTNode, ImmutableString, Module, Stmt};

/// Rhai makes a function of each closure, and gives it a name that no script can write.
pub fn is_closure_name(function: &str) -> bool {
    function.starts_with("anon$")
}

pub struct Definition {
    pub name: ImmutableString,
    /// For a closure, the variables that it captures come first.
    pub parameters: Vec<ImmutableString>,
    /// Whether it is for one type of `this`, as in `fn int.double()`.
    pub is_typed: bool,
    pub statements: Vec<Stmt>,
}

impl Definition {
    pub fn all_in(script: &AST) -> Vec<Self> {
        let definition = |function: &rhai::Shared<rhai::ScriptFuncDef>| {
            // Rhai shows a function's body only to a walk of a whole tree.
            let mut module = Module::new();
            let mut statements = Vec::new();
            module.set_script_fn(function.clone());
            AST::new([], module).walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path {
                    statements.push(Stmt::clone(statement));
                }
                true
            });
            Self {
                name: function.name.clone(),
                parameters: function.params.to_vec(),
                is_typed: function.this_type.is_some(),
                statements,
            }
        };
        script.iter_fn_def().map(definition).collect()
    }

    pub fn is_closure(&self) -> bool {
        is_closure_name(&self.name)
    }

    pub fn is(&self, name: &str, parameters: usize) -> bool {
        self.parameters.len() == parameters && self.name == name
    }
}
