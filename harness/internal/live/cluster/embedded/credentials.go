package embedded

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
)

func writeCredentials(dir, port string) (*rest.Config, error) {
	certificate, key, certErr := newCertificate()
	accountKey, keyErr := keyutil.MakeEllipticPrivateKeyPEM()
	egress, egressErr := fixtures.FS.ReadFile("cluster/egress.yaml")
	identity := func() *rest.Config {
		return cluster.Unthrottled(&rest.Config{Host: "https://127.0.0.1:" + port, BearerToken: rand.Text(), TLSClientConfig: rest.TLSClientConfig{CAData: certificate}})
	}
	admin, controllers := identity(), identity()
	tokens := fmt.Appendf(nil, "%s,hookdiff,1,system:masters\n%s,system:kube-controller-manager,2\n", admin.BearerToken, controllers.BearerToken)

	problems := []error{
		certErr, keyErr, egressErr,
		cluster.WriteKubeconfig(filepath.Join(dir, "admin.kubeconfig"), admin, ""),
		cluster.WriteKubeconfig(filepath.Join(dir, "controllers.kubeconfig"), controllers, ""),
	}
	for name, data := range map[string][]byte{"server.crt": certificate, "server.key": key, "accounts.key": accountKey, "tokens.csv": tokens, "egress.yaml": egress} {
		problems = append(problems, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return admin, errors.Join(problems...)
}

// newCertificate makes the API server's, which is its own authority. client-go's has an RSA key, which is slow to make and to use.
func newCertificate() (certificatePEM, keyPEM []byte, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "localhost"},
		DNSNames:              []string{"localhost"},
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:             time.Now().Add(-time.Hour),
		NotAfter:              time.Now().AddDate(1, 0, 0),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
		IsCA:                  true,
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	return pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: signed}), keyPEM, errors.Join(signErr, keyErr)
}
