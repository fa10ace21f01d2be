import { isScript } from "../../source/language.ts";

function setOf(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

const PYTHON_NAMES = setOf(`
  abs all any bin bool bytearray bytes chr complex dict divmod enumerate filter float format
  frozenset hash hex input int isinstance iter len list map max min next object oct open ord pow
  print range repr reversed round set slice sorted str sum tuple type zip`);

const SCRIPT_NAMES = setOf(`
  Array BigInt Boolean Buffer Date Error JSON Map Math Number Object Promise RegExp Set String
  Symbol Uint8Array URL console fetch isNaN parseFloat parseInt require setTimeout structuredClone`);

const PYTHON_MODULES = setOf(`
  __future__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio
  asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb
  chunk cmath cmd code codecs codeop collections colorsys compileall compression concurrent
  configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime
  dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler
  fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext
  glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect
  io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap
  marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt
  ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools
  pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter
  runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket
  socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string
  stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib
  tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace
  traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid
  venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile
  zipimport zlib zoneinfo`);

const NODE_MODULES = setOf(`
  assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path
  perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls
  trace_events tty url util v8 vm wasi worker_threads zlib`);

/** Whether the language defines the name without an import. */
export function isBuiltIn(name: string, language: string): boolean {
  return (isScript(language) ? SCRIPT_NAMES : PYTHON_NAMES).has(name);
}

/** `name` is the first part of a module's path. */
export function isStandardModule(name: string, language: string): boolean {
  if (language === "python") return PYTHON_MODULES.has(name);
  return name.startsWith("node:") || NODE_MODULES.has(name);
}
