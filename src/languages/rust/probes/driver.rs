// Runs probes inside a crate's own tests, and logs what each did. prober.ts has the format.
use std::io::Write;
use std::prelude::v1::*;
use std::time::{Duration, Instant};
use std::{fs, panic, sync::mpsc, thread};

const MARKS: &str = "/tmp/jury-marks";

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r")
}

pub fn show<T: std::fmt::Debug>(value: T) -> String {
    std::fmt::format(format_args!("{:?}", value))
}

fn observe(probe: fn() -> String, limit: Duration) -> (&'static str, String, String) {
    let (send, receive) = mpsc::channel();
    thread::spawn(move || send.send(panic::catch_unwind(probe)));
    match receive.recv_timeout(limit) {
        Ok(Ok(ref text)) if text.len() > 3000 => ("opaque", "<long>".into(), String::new()),
        Ok(Ok(text)) => (if text == "()" { "nothing" } else { "text" }, text.clone(), text),
        Ok(Err(cause)) => {
            let fixed = cause.downcast_ref::<&str>().map(|text| text.to_string());
            let message = fixed.or_else(|| cause.downcast_ref::<String>().cloned());
            ("crashes", "panic".into(), message.unwrap_or_default())
        }
        Err(_) => ("hangs", String::new(), String::new()),
    }
}

pub fn run(each_ms: u64, all_ms: u64, repeats: usize, probes: &[(usize, fn() -> String)]) {
    let path = "/workspace/.jury/probes.log";
    let mut log = fs::OpenOptions::new().append(true).create(true).open(path).unwrap();
    let deadline = Instant::now() + Duration::from_millis(all_ms);
    // A probe that hangs cannot be stopped, and slows all that follow.
    let mut hangs = 0;
    panic::set_hook(Box::new(|_| {}));
    for &(number, probe) in probes {
        for _ in 0..repeats {
            if hangs == 3 || Instant::now() > deadline {
                return;
            }
            let _ = fs::write(MARKS, "");
            let (kind, shown, text) = observe(probe, Duration::from_millis(each_ms));
            let marks = fs::read_to_string(MARKS).unwrap_or_default();
            let fields = [number.to_string(), kind.into(), marks, escaped(&shown), escaped(&text)];
            log.write_all((fields.join("\t") + "\n").as_bytes()).unwrap();
            if kind == "hangs" {
                hangs += 1;
                break;
            }
        }
    }
}
