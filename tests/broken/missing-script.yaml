script: lucky-seven.rhai
