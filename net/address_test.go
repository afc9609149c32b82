package net

import (
	"errors"
	"net"
	"os"
	"syscall"
	"testing"
)

func TestAnIPv4AddressMeansIPv4Only(t *testing.T) {
	for address, want := range map[string]string{
		"0.0.0.0:1992":          "tcp4",
		"[::ffff:0.0.0.0]:1992": "tcp4",
		"127.0.0.1:0":           "tcp4",
		":1992":                 "tcp",
		"[::]:1992":             "tcp",
		"[::1]:1992":            "tcp",
	} {
		got := networkOf(address)
		if got != want {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}

func TestAPortThatWindowsReservesCountsAsTaken(t *testing.T) {
	for errno, want := range map[syscall.Errno]bool{
		syscall.EADDRINUSE: true, windowsPortInUse: true, windowsPortReserved: true, syscall.EADDRNOTAVAIL: false,
	} {
		err := listenError(":1992", &net.OpError{Op: "listen", Err: os.NewSyscallError("bind", errno)})
		if errors.Is(err, ErrPortTaken) != want {
			t.Errorf("error %d became %v", errno, err)
		}
	}
}

func TestAQuotedAddressCanBePasted(t *testing.T) {
	got := WithPort(` "[::1]:2000" `, DefaultPort)
	if got != "[::1]:2000" {
		t.Errorf("got %s", got)
	}
}
