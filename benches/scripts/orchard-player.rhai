// For orchard.yaml: always plants, which is best.
fn choose(choice, view) { choice.options[1] }
