// Runs probes inside a package's own tests, and logs what each did. prober.ts has the format.
package PACKAGE

import (
	juryfmt "fmt"
	juryos "os"
	juryreflect "reflect"
	juryruntime "runtime"
	jurystrings "strings"
	jurytime "time"
)

type juryProbe struct {
	number int
	run    func() []interface{}
}

var juryEscapes = jurystrings.NewReplacer("\\", "\\\\", "\t", "\\t", "\n", "\\n", "\r", "\\r")
var juryFile, _ = juryos.OpenFile("/workspace/.jury/probes.log", juryos.O_APPEND|juryos.O_CREATE|juryos.O_WRONLY, 0644)

// A probe that hangs cannot be stopped, and slows all that follow.
var juryHangs = 0

func juryLog(fields ...string) {
	for at, field := range fields {
		fields[at] = juryEscapes.Replace(field)
	}
	juryFile.WriteString(jurystrings.Join(fields, "\t") + "\n")
}

func juryValues(values ...interface{}) []interface{} { return values }

// It is empty for anything but a basic value.
func jurySource(value interface{}) string {
	switch it := juryreflect.ValueOf(value); {
	case it.Kind() == juryreflect.String:
		return juryfmt.Sprintf("%q", it.String())
	case it.Kind() == juryreflect.Bool:
		return juryfmt.Sprint(it.Bool())
	case it.Kind() >= juryreflect.Int && it.Kind() <= juryreflect.Int64:
		return juryfmt.Sprint(it.Int())
	case it.Kind() >= juryreflect.Uint && it.Kind() <= juryreflect.Uint64:
		return juryfmt.Sprint(it.Uint())
	case it.Kind() == juryreflect.Float64 && it.Float()-it.Float() == 0:
		text := juryfmt.Sprint(it.Float())
		if !jurystrings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	}
	return ""
}

// Its printed form would show an address, or fields that no caller sees.
func juryIsOpaque(it juryreflect.Value, depth int) bool {
	if !it.IsValid() {
		return false
	}
	switch it.Interface().(type) {
	case error, juryfmt.Stringer:
		return false
	}
	var parts []juryreflect.Value
	switch it.Kind() {
	case juryreflect.Func, juryreflect.Chan, juryreflect.UnsafePointer:
		return true
	case juryreflect.Ptr:
		return !it.IsNil() && (depth > 0 || it.Elem().Kind() != juryreflect.Struct || juryIsOpaque(it.Elem(), 1))
	case juryreflect.Interface:
		parts = append(parts, it.Elem())
	case juryreflect.Slice, juryreflect.Array:
		for at := 0; at < it.Len(); at++ {
			parts = append(parts, it.Index(at))
		}
	case juryreflect.Map:
		for _, key := range it.MapKeys() {
			parts = append(parts, it.MapIndex(key))
		}
	case juryreflect.Struct:
		for at := 0; at < it.NumField(); at++ {
			parts = append(parts, it.Field(at))
		}
	}
	for _, part := range parts {
		if depth > 8 || part.IsValid() && !part.CanInterface() || juryIsOpaque(part, depth+1) {
			return true
		}
	}
	return false
}

func jurySight(values []interface{}) []string {
	kind, shown := "text", []string{}
	for _, value := range values {
		failure, isError := value.(error)
		switch {
		case juryIsOpaque(juryreflect.ValueOf(value), 0):
			kind, shown = "opaque", append(shown, juryfmt.Sprintf("<%T>", value))
		case isError:
			shown = append(shown, juryfmt.Sprintf("error(%q)", juryfmt.Sprint(failure)))
		case jurySource(value) != "":
			shown = append(shown, jurySource(value))
			if len(values) == 1 {
				kind = "literal"
			}
		default:
			shown = append(shown, juryfmt.Sprint(value))
		}
	}
	if kind == "opaque" {
		return []string{kind, jurystrings.Join(shown, ", "), ""}
	}
	text := juryfmt.Sprint(values...)
	if len(text) > 3000 {
		return []string{"opaque", "<long>", ""}
	}
	if text == "<nil>" {
		kind = "nothing"
	}
	return []string{kind, jurystrings.Join(shown, ", "), text}
}

func juryObserve(probe juryProbe, limit jurytime.Duration) []string {
	seen := make(chan []string, 1)
	go func() {
		sight := []string{"unknown", "", ""}
		defer func() {
			if cause := recover(); cause != nil {
				sight = []string{"raises", "panic", juryfmt.Sprint(cause)}
				if _, isAccident := cause.(juryruntime.Error); isAccident {
					sight[0] = "crashes"
				}
			}
			seen <- sight
		}()
		sight = jurySight(probe.run())
	}()
	select {
	case sight := <-seen:
		return sight
	case <-jurytime.After(limit):
		juryHangs++
		return []string{"hangs", "", ""}
	}
}

func juryRun(eachMs, allMs jurytime.Duration, repeats int, probes []juryProbe) {
	deadline := jurytime.Now().Add(allMs * jurytime.Millisecond)
	for _, probe := range probes {
		for left := repeats; left > 0 && juryHangs < 3 && jurytime.Now().Before(deadline); left-- {
			juryos.Setenv("JURY_MARKS", "")
			sight := juryObserve(probe, eachMs*jurytime.Millisecond)
			juryLog(juryfmt.Sprint(probe.number), sight[0], juryos.Getenv("JURY_MARKS"), sight[1], sight[2])
			if sight[0] == "hangs" {
				break
			}
		}
	}
}
