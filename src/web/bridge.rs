//! The two JavaScript functions that the wasm module imports. One sends a JSON message, and the
//! other fetches the bytes of the answer.
#![allow(unsafe_code)]

use serde::de::DeserializeOwned;

use super::protocol::Message;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Reads a message, and returns the length of its answer.
    fn page_ask(message: *const u8, length: usize) -> usize;
    /// Writes that answer.
    fn page_answer(into: *mut u8);
}

/// Returns the bytes of the answer, if there is one.
pub fn send(message: &Message) -> Vec<u8> {
    let json = serde_json::to_vec(message).expect("a message is plain data");
    // SAFETY: the page reads only the bytes that it is given.
    let length = unsafe { page_ask(json.as_ptr(), json.len()) };
    let mut answer = vec![0; length];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { page_answer(answer.as_mut_ptr()) };
    answer
}

pub fn ask<T: DeserializeOwned>(message: &Message) -> T {
    serde_json::from_slice(&send(message)).expect("the page keeps to the protocol")
}
