script: "scripts\mine.rhai"
