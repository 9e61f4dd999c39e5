// Package testcluster runs a throwaway etcd and kube-apiserver on loopback,
// for the demo, the generators and the tests. The programs must be on PATH.
package testcluster

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Context is the name of the one context in a cluster's kubeconfig.
const Context = "local"

// Cluster is a running API server with RBAC on. It has no nodes.
type Cluster struct {
	// URL is the server's address, and Kubeconfig a file that signs in to it as an administrator.
	URL, Kubeconfig string
	// Client trusts the server and signs in as the same administrator.
	Client *http.Client

	dir, token string
	serverArgs []string
	server     *process
	others     []*process
}

// Start returns once the server is ready. The flags are added to kube-apiserver's.
func Start(flags ...string) (*Cluster, error) {
	dir, err := os.MkdirTemp("", "fleetcdk-cluster-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{dir: dir, token: rand.Text(), Kubeconfig: filepath.Join(dir, "kubeconfig")}
	if err := c.start(flags); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

func (c *Cluster) start(flags []string) error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	etcd, peer := fmt.Sprintf("http://127.0.0.1:%d", ports[0]), fmt.Sprintf("http://127.0.0.1:%d", ports[1])
	c.URL = fmt.Sprintf("https://127.0.0.1:%d", ports[2])
	if err := c.writeCredentials(); err != nil {
		return err
	}
	p, err := c.launch("etcd", "--data-dir=etcd", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer, "--unsafe-no-fsync")
	if err != nil {
		return err
	}
	c.others = append(c.others, p)
	c.serverArgs = append([]string{
		"--etcd-servers=" + etcd, fmt.Sprintf("--secure-port=%d", ports[2]), "--cert-dir=.",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--authorization-mode=RBAC", "--token-auth-file=tokens.csv", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=" + c.URL, "--service-account-key-file=sa.key", "--service-account-signing-key-file=sa.key",
	}, flags...)
	return c.StartServer()
}

func (c *Cluster) writeCredentials() error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	der, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(c.dir, "sa.key"), pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}), 0o600),
		os.WriteFile(filepath.Join(c.dir, "tokens.csv"), []byte(c.token+",admin,admin,system:masters\n"), 0o600),
		WriteKubeconfig(c.Kubeconfig, map[string]*Cluster{Context: c}))
}

// Credentials gives the server's certificate as PEM, and an administrator's token.
func (c *Cluster) Credentials() (certificate, token string, _ error) {
	data, err := os.ReadFile(c.certificate())
	return string(data), c.token, err
}

func (c *Cluster) certificate() string { return filepath.Join(c.dir, "apiserver.crt") }

// StartServer starts the API server, again after StopServer, and waits until it is ready.
func (c *Cluster) StartServer() (err error) {
	if c.server, err = c.launch("kube-apiserver", c.serverArgs...); err != nil {
		return err
	}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline) && c.server.running(); {
		time.Sleep(200 * time.Millisecond)
		// The server writes its own certificate as it starts.
		if c.Client, err = newClient(c.certificate(), c.token); err == nil {
			if err = c.Get("/readyz", nil); err == nil {
				return nil
			}
		}
	}
	log, _ := os.ReadFile(filepath.Join(c.dir, "kube-apiserver.log"))
	return fmt.Errorf("kube-apiserver did not become ready: %w\n%s", err, log[max(0, len(log)-2000):])
}

// StopServer takes the API server down and keeps its data and address.
func (c *Cluster) StopServer() {
	if c.server != nil {
		c.server.stop()
	}
}

// StartAggregation runs the controller that fills aggregated ClusterRoles.
func (c *Cluster) StartAggregation() error { return c.StartControllers(Aggregation) }

// The controllers that fill aggregated ClusterRoles, and that finish the deletion of namespaces.
const (
	Aggregation = "clusterrole-aggregation-controller"
	Namespaces  = "namespace-controller"
)

// StartControllers runs some of kube-controller-manager's.
func (c *Cluster) StartControllers(names ...string) error {
	return c.StartControllersWith(nil, names...)
}

// StartControllersWith adds flags to kube-controller-manager's.
func (c *Cluster) StartControllersWith(flags []string, names ...string) error {
	p, err := c.launch("kube-controller-manager", append([]string{
		"--kubeconfig=" + c.Kubeconfig, "--kube-api-qps=500", "--kube-api-burst=500", "--service-account-private-key-file=sa.key",
		"--controllers=" + strings.Join(names, ","), "--leader-elect=false", "--secure-port=0",
	}, flags...)...)
	if err == nil {
		c.others = append(c.others, p)
	}
	return err
}

// Kubectl runs kubectl against the cluster and returns its standard output.
func (c *Cluster) Kubectl(stdin string, args ...string) (string, error) {
	cmd := exec.Command("kubectl", append([]string{"--kubeconfig", c.Kubeconfig, "--cache-dir", filepath.Join(c.dir, "cache")}, args...)...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader([]byte(stdin)), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("kubectl %v: %w: %s", args, err, &stderr)
	}
	return string(out), err
}

// Stop ends every process and removes the cluster's files.
func (c *Cluster) Stop() {
	c.StopServer()
	for _, p := range slices.Backward(c.others) {
		p.stop()
	}
	_ = os.RemoveAll(c.dir) // A leftover in the temporary folder does no harm.
}

func freePorts(n int) ([]int, error) {
	var ports []int
	for range n {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer l.Close()
		ports = append(ports, l.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
