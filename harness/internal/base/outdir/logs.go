package outdir

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// LogDir is the logs' folder in a run's folder.
const LogDir = "logs"

// logMark is a log's first line. It has the log's name, so that a copy which the user keeps under another is the user's.
func logMark(name string) []byte { return []byte("# hookdiff's " + path.Base(name) + "\n") }

// CreateLog starts the log with that path below dir. It fails if the name is taken by anything but a log of ours.
func CreateLog(dir, name string) (*os.File, error) {
	target := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(target); err == nil && !bytes.HasPrefix(head(target), logMark(name)) {
		return nil, notOurs(target)
	}
	file, err := os.Create(target)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(logMark(name)); err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(target))
	}
	return file, nil
}

// ContinueLog is CreateLog, but keeps what the log has. A run that replaces its clusters has several servers of one name.
func ContinueLog(dir, name string) (*os.File, error) {
	if target := filepath.Join(dir, name); bytes.HasPrefix(head(target), logMark(name)) {
		return os.OpenFile(target, os.O_WRONLY|os.O_APPEND, 0)
	}
	return CreateLog(dir, name)
}

// CopyLog copies a log of ours from one run's folder into another's.
func CopyLog(fromDir, fromName, toDir, toName string) error {
	text, err := os.ReadFile(filepath.Join(fromDir, fromName))
	if err != nil {
		return err
	}
	target, err := CreateLog(toDir, toName)
	if err != nil {
		return err
	}
	_, err = target.Write(bytes.TrimPrefix(text, logMark(fromName)))
	return errors.Join(err, target.Close())
}

// Logs lists the logs of ours in a run's folder, by their paths below it.
func Logs(dir string) (logs []string) {
	// A folder that cannot be read has nothing that we could remove or copy.
	_ = fs.WalkDir(os.DirFS(dir), LogDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && bytes.HasPrefix(head(filepath.Join(dir, name)), logMark(name)) {
			logs = append(logs, name)
		}
		return nil
	})
	return logs
}
