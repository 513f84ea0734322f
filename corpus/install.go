package corpus

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// install returns the cached tree of a package source, unpacking it first if
// need be. A tree gets its name only when whole. No package script is run.
func install(ctx context.Context, source Source, options Options) (string, error) {
	cache, err := options.cache()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(fmt.Append(nil, source.Registry, "\n", source.Package, "\n", source.Version, "\n", source.Needs))
	tree := filepath.Join(cache, "corpus", fmt.Sprintf("%s-%x", path.Base(source.Package), digest[:6]))
	if exists(tree) {
		return tree, nil
	}

	if err := os.MkdirAll(filepath.Dir(tree), 0o755); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(filepath.Dir(tree), ".partial-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()
	job := installer{work: work, tree: filepath.Join(work, "tree"), log: cmp.Or(options.Log, io.Discard)}
	if err := os.Mkdir(job.tree, 0o755); err != nil {
		return "", err
	}
	fetch := job.npm
	if source.Registry == "debian" {
		fetch = job.debian
	}
	if err := fetch(ctx, source); err != nil {
		return "", err
	}
	// Losing the race to another process is as good as winning it.
	if err := os.Rename(job.tree, tree); err != nil && !exists(tree) {
		return "", err
	}
	return tree, nil
}

func (o Options) cache() (string, error) {
	if cache := cmp.Or(o.Cache, os.Getenv("PAGEREEL_CACHE")); cache != "" {
		return filepath.Abs(cache)
	}
	userCache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set PAGEREEL_CACHE to a folder for downloads", err)
	}
	return filepath.Join(userCache, "pagereel"), nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

type installer struct {
	work, tree string
	log        io.Writer
}

func (job installer) run(ctx context.Context, dir string, args ...string) error {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("installing it needs %s, which is not on PATH", args[0])
	}
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, strings.TrimSpace(string(output)))
	}
	return nil
}

// download runs a command in an empty folder and returns the archive that it leaves there.
func (job installer) download(ctx context.Context, args ...string) (string, error) {
	dir, err := os.MkdirTemp(job.work, "download-")
	if err != nil {
		return "", err
	}
	_, _ = fmt.Fprintln(job.log, "running", strings.Join(args, " "))
	if err := job.run(ctx, dir, args...); err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	if len(entries) != 1 {
		return "", fmt.Errorf("%s left %d files, not one archive", strings.Join(args, " "), len(entries))
	}
	return filepath.Join(dir, entries[0].Name()), nil
}

func (job installer) npm(ctx context.Context, source Source) error {
	for i, spec := range append([]string{source.Package + "@" + source.Version}, source.Needs...) {
		archive, err := job.download(ctx, "npm", "pack", "--ignore-scripts", "--loglevel=error", spec)
		if err != nil {
			return err
		}
		into := "."
		if i > 0 {
			name, _, _ := strings.Cut(spec[1:], "@")
			into = path.Join("node_modules", spec[:1]+name)
		}
		if err := unpackNPM(archive, job.tree, into); err != nil {
			return fmt.Errorf("unpack %s: %w", spec, err)
		}
	}
	return nil
}

// unpackNPM writes a tarball's files, less its top folder, under tree/into.
func unpackNPM(archive, tree, into string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	root, err := os.OpenRoot(tree)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		_, name, _ := strings.Cut(header.Name, "/")
		name = path.Join(into, name)
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		out, err := root.Create(name)
		if err != nil {
			return err
		}
		_, err = io.Copy(out, entries)
		if err := errors.Join(err, out.Close()); err != nil {
			return err
		}
	}
}

func (job installer) debian(ctx context.Context, source Source) error {
	for _, spec := range append([]string{source.Package + "=" + source.Version}, source.Needs...) {
		archive, err := job.download(ctx, "apt-get", "download", spec)
		if err != nil {
			return fmt.Errorf("%w\napt must know that version: run apt-get update, on the Debian release that ships it", err)
		}
		if err := job.run(ctx, job.work, "dpkg-deb", "--extract", archive, job.tree); err != nil {
			return err
		}
	}
	return rerootLinks(job.tree)
}

// rerootLinks points absolute links, which were meant for an installed system, into the tree.
func rerootLinks(tree string) error {
	return filepath.WalkDir(tree, func(link string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() != fs.ModeSymlink {
			return err
		}
		target, err := os.Readlink(link)
		if err != nil || !filepath.IsAbs(target) {
			return err
		}
		if target, err = filepath.Rel(filepath.Dir(link), filepath.Join(tree, target)); err != nil {
			return err
		}
		if err := os.Remove(link); err != nil {
			return err
		}
		return os.Symlink(target, link)
	})
}
