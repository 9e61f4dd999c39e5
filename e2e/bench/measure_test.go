// Package bench measures whole processes against each other, within one run. It needs Linux's /proc.
package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// rounds is how often each program runs. The programs take turns, and the median counts.
const rounds = 7

// program is a command to measure. It runs in dir, or else in a folder of its own.
type program struct {
	name string
	args []string
	env  []string
	dir  string
	// before, if set, runs ahead of each round, outside the time.
	before func()
}

// cost is a wall time, and two peaks of resident memory among a process and all below it:
// their highest sum, and the highest of any one, which is what time(1) reports.
type cost struct{ seconds, megabytes, largest float64 }

// compare reports each program's cost, and returns them by name.
func compare(b *testing.B, rounds int, programs ...program) map[string]cost {
	samples := map[string][]cost{}
	for range rounds {
		for _, p := range programs {
			samples[p.name] = append(samples[p.name], measure(b, p))
		}
	}
	costs := map[string]cost{}
	for _, p := range programs {
		costs[p.name] = median(samples[p.name])
		b.ReportMetric(costs[p.name].seconds, p.name+"-s")
		b.ReportMetric(costs[p.name].megabytes, p.name+"-MB")
		b.ReportMetric(costs[p.name].largest, p.name+"-largest-MB")
	}
	b.ReportMetric(0, "ns/op")
	return costs
}

// ratio reports one program's time and memory as multiples of another's.
func ratio(b *testing.B, costs map[string]cost, of, to string) {
	b.ReportMetric(costs[of].seconds/costs[to].seconds, "time:"+of+"/"+to)
	b.ReportMetric(costs[of].megabytes/costs[to].megabytes, "memory:"+of+"/"+to)
	b.ReportMetric(costs[of].largest/costs[to].largest, "largest:"+of+"/"+to)
}

func median(samples []cost) cost {
	middle := func(of func(cost) float64) float64 {
		slices.SortFunc(samples, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
		return of(samples[len(samples)/2])
	}
	return cost{
		middle(func(c cost) float64 { return c.seconds }),
		middle(func(c cost) float64 { return c.megabytes }),
		middle(func(c cost) float64 { return c.largest }),
	}
}

func measure(b *testing.B, p program) cost {
	if p.before != nil {
		p.before()
	}
	cmd := exec.Command(p.args[0], p.args[1:]...)
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, &output, &output
	if p.dir == "" {
		cmd.Dir = b.TempDir()
	}
	cmd.Env = append(cmd.Environ(), p.env...)
	start := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	peak, processes := 0, family{strconv.Itoa(cmd.Process.Pid): true}
	for tick := time.Tick(20 * time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, processes.residentBytes())
		case err := <-done:
			if err != nil {
				b.Fatalf("%s: %v\n%s", p.name, err, &output)
			}
			// A short run ends between two samples.
			largest := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024
			return cost{time.Since(start).Seconds(), max(float64(peak), largest) / 1e6, largest / 1e6}
		}
	}
}

// family tells, by id, whether each process seen so far is the measured one or below it.
type family map[string]bool

func (f family) has(pid string) bool {
	member, seen := f[pid]
	if !seen {
		// The parent's id is the second field after the command's name, which may hold anything.
		stat, _ := os.ReadFile("/proc/" + pid + "/stat")
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		member = len(fields) > 1 && f.has(fields[1])
		f[pid] = member
	}
	return member
}

// residentBytes counts nothing for a process that ends while it is being read.
func (f family) residentBytes() (total int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if _, err := strconv.Atoi(entry.Name()); err == nil && f.has(entry.Name()) {
			var size, pages int
			statm, _ := os.ReadFile("/proc/" + entry.Name() + "/statm")
			_, _ = fmt.Sscan(string(statm), &size, &pages)
			total += pages * os.Getpagesize()
		}
	}
	return total
}
