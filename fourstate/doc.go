// Package fourstate holds the rules of the four-state war (四国军棋, also known as four-player Junqi or
// Luzhanqi): the map, the armies, moves, fights and what each player may see.
//
// A [War] knows every rank and belongs to the referee alone. Players, screens and bots are given a [View] and
// the public [Report] of each move. A [History] collects those reports, and [Deduce] works out from it what each
// face-down piece can be. Start with [New] and [War.Play].
//
// The package uses the names of the game x4war:
//   - A field is one player's part of the map, or the middle between them.
//   - A depot is an ordinary point, a safe-depot is a camp, and a base-depot is a headquarters.
//   - The COLOURS are a player's flag.
//   - The RIP is the box that holds the pieces that are not on the map.
//
// The package knows nothing of terminals, files or clocks, and callers supply its random numbers.
package fourstate
