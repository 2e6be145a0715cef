//! Runs kata in a pseudo-terminal, so that a test can press keys and read the screen.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::Desk;

pub struct Terminal {
    pub kata: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    pub display: Arc<Mutex<vt100::Parser>>,
    settings_before: String,
}

impl Terminal {
    pub fn open(desk: &Desk, arguments: &[&str]) -> Terminal {
        Terminal::with(desk, arguments, "TERM", "xterm")
    }

    pub fn with(desk: &Desk, arguments: &[&str], variable: &str, value: &str) -> Terminal {
        let pty = native_pty_system()
            .openpty(PtySize { rows: 50, cols: 80, ..PtySize::default() })
            .unwrap();
        let plain = desk.command(&[]);
        let mut command = CommandBuilder::new(plain.get_program());
        command.args(arguments);
        command.cwd(desk.path(""));
        for (name, value) in plain.get_envs() {
            command.env(name, value.unwrap_or_default());
        }
        command.env(variable, value);
        let settings_before = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
        let kata = pty.slave.spawn_command(command).unwrap();
        let display = Arc::new(Mutex::new(vt100::Parser::new(
            50.try_into().unwrap(),
            80.try_into().unwrap(),
            0,
        )));
        let (mut output, parser) = (pty.master.try_clone_reader().unwrap(), display.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..length]);
            }
        });
        Terminal {
            kata,
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            display,
            settings_before,
        }
    }

    pub fn text(&self) -> String {
        self.display
            .lock()
            .unwrap()
            .screen()
            .contents()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn until(&self, what: &str, condition: impl Fn() -> bool) {
        let start = Instant::now();
        while !condition() {
            assert!(
                start.elapsed() < Duration::from_secs(55),
                "never saw {what:?} in: {}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Terminal {
        self.until(text, || self.text().contains(text));
        self
    }

    /// So that a long report does not scroll away.
    pub fn make_tall(&mut self) -> &mut Terminal {
        let (rows, columns) = (200.try_into().unwrap(), 80.try_into().unwrap());
        self.display.lock().unwrap().screen_mut().set_size(rows, columns);
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Gives the exit code, once the terminal is as it was found.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        let code = self.kata.wait().unwrap().exit_code();
        self.until("the normal screen", || {
            let display = self.display.lock().unwrap();
            !display.screen().alternate_screen() && !display.screen().hide_cursor()
        });
        assert_eq!(
            format!("{:?}", self.master.get_termios().unwrap().local_flags),
            self.settings_before
        );
        code
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.kata.try_wait() {
            let _ = self.kata.kill();
        }
    }
}
