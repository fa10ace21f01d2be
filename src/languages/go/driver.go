package main

import (
	juryFmt "fmt"
	juryOs "os"
	juryReflect "reflect"
	jurySort "sort"
	juryStrings "strings"
)

// Each test's file adds itself. This file comes last, so its init runs after all others.
var juryTests = map[string]func(){}

func init() {
	if test := juryTests[juryOs.Getenv("JURY_TEST")]; test != nil {
		test()
		juryOs.Exit(0)
	}
}

func juryReport(label string, text string) {
	file, _ := juryOs.OpenFile(juryOs.Getenv("JURY_RESULT"), juryOs.O_APPEND|juryOs.O_WRONLY, 0)
	juryFmt.Fprintln(file, label, text)
	file.Close()
}

// A last result that is an error ends the test, and one that is nil is left out.
func juryResults(results ...any) string {
	last := len(results) - 1
	if failure, isError := results[last].(error); isError {
		juryFmt.Fprintln(juryOs.Stderr, "\nerror:", juryStrings.ReplaceAll(failure.Error(), "\n", " "))
		juryOs.Exit(1)
	}
	if last > 0 && results[last] == nil {
		results = results[:last]
	}
	text := juryShow(juryReflect.ValueOf(results), nil)
	if len(results) == 1 {
		return text[1 : len(text)-1]
	}
	return "(" + text[1:len(text)-1] + ")"
}

func juryShow(value juryReflect.Value, above []uintptr) string {
	var parts []string
	switch value.Kind() {
	case juryReflect.Invalid:
		return "nil"
	case juryReflect.Func, juryReflect.Chan:
		return "?"
	case juryReflect.Interface:
		return juryShow(value.Elem(), above)
	case juryReflect.Pointer:
		for _, pointer := range above {
			if pointer == value.Pointer() {
				return "cycle"
			}
		}
		return juryShow(value.Elem(), append(above, value.Pointer()))
	case juryReflect.String:
		return juryFmt.Sprintf("%q", value.String())
	case juryReflect.Slice, juryReflect.Array:
		for index := 0; index < value.Len(); index++ {
			parts = append(parts, juryShow(value.Index(index), above))
		}
		return "[" + juryStrings.Join(parts, ", ") + "]"
	case juryReflect.Map:
		for _, key := range value.MapKeys() {
			parts = append(parts, juryShow(key, above)+": "+juryShow(value.MapIndex(key), above))
		}
		jurySort.Strings(parts)
		return "{" + juryStrings.Join(parts, ", ") + "}"
	case juryReflect.Struct:
		if value.Type().PkgPath() == "time" {
			return juryFmt.Sprintf("Time(%q)", juryFmt.Sprint(value))
		}
		for index := 0; index < value.NumField(); index++ {
			parts = append(parts, value.Type().Field(index).Name+": "+juryShow(value.Field(index), above))
		}
		name, _, _ := juryStrings.Cut(value.Type().Name(), "[")
		return name + "{" + juryStrings.Join(parts, ", ") + "}"
	}
	if value.CanInt() {
		return juryFmt.Sprint(value.Int())
	}
	return juryFmt.Sprint(value)
}

func juryAssertEqual(left, right any, _ ...any) {
	if one, other := juryResults(left), juryResults(right); one != other {
		panic("assertion failed: left is " + one + " and right is " + other)
	}
}

func juryAssert(holds bool, _ ...any) {
	juryAssertEqual(holds, true)
}
