// The player's scripts, in the order in which they run. The playable file and the server both include this.
concat!(
    include_str!("typed/planes.js"),
    include_str!("typed/regions.js"),
    include_str!("typed/expressions.js"),
    include_str!("typed/patterns.js"),
    include_str!("typed/rules.js"),
    include_str!("typed/overlays.js"),
    include_str!("typed/brush.js"),
    include_str!("clashes.js"),
    include_str!("board.js"),
    include_str!("player.js")
)
