package net

import (
	"crypto/x509"
	"testing"
)

// Java refuses a certificate with no name, even when it is told to trust everything.
func TestTheCertificateHasAName(t *testing.T) {
	config, err := hostTLS()
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(config.Certificates[0].Certificate[0])
	if err != nil || certificate.Subject.CommonName == "" || certificate.Issuer.CommonName == "" {
		t.Errorf("got %+v, %v", certificate, err)
	}
}
