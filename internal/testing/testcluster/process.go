package testcluster

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

type process struct {
	cmd  *exec.Cmd
	done chan struct{}
}

// launch starts a program in the cluster's folder, with its output in NAME.log there.
func (c *Cluster) launch(name string, args ...string) (*process, error) {
	log, err := os.Create(filepath.Join(c.dir, name+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{cmd: exec.Command(name, args...), done: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = c.dir, log, log
	endWithParent(p.cmd)
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w (scripts/with-tools puts the pinned tools on PATH)", err)
	}
	go func() {
		_ = p.cmd.Wait() // An early exit shows as a server that never becomes ready.
		close(p.done)
	}()
	return p, nil
}

func (p *process) running() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // It fails only when the process has ended already.
	<-p.done
}
