package net_test

import (
	"context"
	"fmt"

	"jadewar/jade"
	"jadewar/net"
	"jadewar/table"
	"jadewar/table/games"
)

func Example() {
	t, _ := table.Open(table.Config{
		Game:    games.Jade(jade.Rules{Size: jade.DefaultSize()}),
		Sitting: table.Sitting{Places: []table.Place{{Player: table.Player{Seat: 1, Display: table.LAN}}}},
	})
	listener, _ := net.Listen("127.0.0.1:0")
	secret := net.NewSecret()
	host, _ := net.Serve(listener, t, secret)
	defer host.Close()

	seat, _ := net.Dial(context.Background(), net.Guest{
		Address: listener.Addr().String(), Code: secret.Code, Name: "Bo", Seat: table.AnySeat,
	})
	defer seat.Close()
	state := seat.Take()[0].State
	fmt.Println(state.Player(state.Seat).Name, "sits in seat", state.Seat)
	// Output: Bo sits in seat 1
}
