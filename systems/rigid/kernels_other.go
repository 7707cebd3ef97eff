package rigid

var warm, solve, advance kernel = warmPlain, solvePlain, advancePlain
