//! Long work runs on other threads, without the interpreter lock. The caller's thread listens for Ctrl-C, and makes
//! every call into Python.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use pyo3::prelude::*;
use turnwright::{Lab, Problem, Problems, Stop};

use crate::convert::failed;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Where work is done.
#[derive(Default, FromPyObject)]
pub struct Venue {
    threads: Option<usize>,
    /// A `turnwright.Workers`.
    workers: Option<Py<PyAny>>,
}

struct Batch {
    orders: Vec<String>,
    results: Sender<Vec<String>>,
}

/// Passes a lab's orders to the caller's thread.
struct Relay {
    count: usize,
    batches: Sender<Batch>,
}

impl turnwright::Workers for Relay {
    fn count(&self) -> usize {
        self.count
    }

    fn work(&self, orders: Vec<String>) -> Result<Vec<String>, String> {
        let (results, reply) = channel();
        self.batches.send(Batch { orders, results }).map_err(|error| error.to_string())?;
        reply.recv().map_err(|error| error.to_string())
    }
}

/// For work that is no study, and needs one thread.
pub fn interruptibly<T: Send>(py: Python, work: impl FnOnce() -> Result<T, Problems> + Send) -> PyResult<T> {
    Venue::one_thread().run(py, |lab| lab.run(work))
}

impl Venue {
    pub fn one_thread() -> Self {
        Self { threads: Some(1), workers: None }
    }

    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Lab) -> Result<T, Problems> + Send) -> PyResult<T> {
        Ok(self.run_with_warnings(py, work)?.0)
    }

    pub fn run_with_warnings<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Lab) -> Result<T, Problems> + Send,
    ) -> PyResult<(T, Vec<Problem>)> {
        let count = self.workers.as_ref().map(|workers| workers.call_method0(py, "count")?.extract(py)).transpose()?;
        let (stop, (batches, inbox)) = (Stop::default(), channel());
        let lab_stop = stop.clone();
        let in_lab = move || {
            let relay = Relay { count: count.unwrap_or(0), batches };
            let mut lab = Lab::default();
            (lab.threads, lab.stop, lab.workers) = (self.threads, lab_stop, count.map(|_| &relay as _));
            Ok((work(&lab)?, lab.into_warnings()))
        };
        let wait = || {
            std::thread::scope(|scope| {
                let lab = scope.spawn(in_lab);
                let served = self.serve(inbox).inspect_err(|_| stop.request());
                (served, lab.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        };
        let (served, result) = py.detach(wait);
        served?;
        result.map_err(failed)
    }

    /// Until the lab has finished. If this fails, so does any batch that is waiting.
    fn serve(&self, inbox: Receiver<Batch>) -> PyResult<()> {
        loop {
            match (inbox.recv_timeout(BETWEEN_LOOKS), &self.workers) {
                (Ok(Batch { orders, results }), Some(workers)) => {
                    let _ =
                        results.send(Python::attach(|py| workers.call_method1(py, "work", (orders,))?.extract(py))?);
                }
                (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
                _ => Python::attach(|py| py.check_signals())?,
            }
        }
    }
}
