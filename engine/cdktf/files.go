package cdktf

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// eachFile visits a file, or those below a folder in the order of their names. It follows links.
func eachFile(name string, visit func(name string, info fs.FileInfo) error) error {
	info, err := os.Stat(name)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return err
	}
	if !info.IsDir() {
		return visit(name, info)
	}
	entries, err := os.ReadDir(name)
	for i := 0; err == nil && i < len(entries); i++ {
		err = eachFile(filepath.Join(name, entries[i].Name()), visit)
	}
	return err
}

func copyFrom(to io.Writer, name string) error {
	from, err := os.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, from.Close())
}

// writeFile makes a file, and the folders above it.
func writeFile(name string, mode fs.FileMode, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func absolute(path string) string {
	whole, err := filepath.Abs(path)
	if err != nil {
		panic(kit.Mistake("%w", err))
	}
	return whole
}

func isWithin(folder, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(path+separator, strings.TrimSuffix(folder, separator)+separator)
}
