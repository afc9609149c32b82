// Command worker runs a bot for one player in one game of a match. It reads requests from its standard input and writes
// responses to its standard output, both in gob, until the input ends.
//
// Package arena builds it against the working tree or an earlier commit, and starts it. It may import only the standard
// library and package protocol.
package main

import (
	"encoding/gob"
	"errors"
	"io"
	"log"
	"os"

	"jadewar/internal/arena/protocol"
)

func main() {
	if err := serve(gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve(requests *gob.Decoder, responses *gob.Encoder) error {
	var handler protocol.Handler
	for {
		var request protocol.Request
		if err := requests.Decode(&request); err != nil {
			return err
		}
		response, err := handler.Handle(request)
		if err != nil {
			return err
		}
		if err := responses.Encode(response); err != nil {
			return err
		}
	}
}
