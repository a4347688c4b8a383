//! Opens the audio device.

use std::sync::mpsc::Receiver;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::Mixer;
use crate::window::sound::{Request, Speaker};

/// Opens the device on another thread, so that a slow sound server cannot hold up the window.
pub fn open_speaker() -> Speaker {
    let (speaker, inbox) = Speaker::new();
    std::thread::spawn(move || run_device(inbox).ok());
    speaker
}

fn run_device(inbox: Receiver<Request>) -> maudio::MaResult<()> {
    let mut backends = vec![
        Backend::Wasapi,
        Backend::CoreAudio,
        Backend::Sndio,
        Backend::PulseAudio,
    ];
    // With no card and no setup of the user's own, ALSA fills the terminal with complaints.
    let own_setup = etcetera::home_dir().is_ok_and(|home| home.join(".asoundrc").exists());
    let folder = std::fs::read_dir("/dev/snd");
    let mut devices = folder.into_iter().flatten().flatten();
    if own_setup || devices.any(|device| device.file_name().to_string_lossy().starts_with("pcm")) {
        backends.push(Backend::Alsa);
    }
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut mixer = Mixer::default();
    let mut builder = DeviceBuilder::playback().f32();
    builder
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100);
    let mut device = builder.with_callback(move |_, out| {
        for request in inbox.try_iter() {
            match request {
                Request::Play(effect, pitch, loudness) => mixer.play(effect, pitch, loudness),
                Request::Volume(volume) => mixer.set_volume(volume),
            }
        }
        mixer.fill(out);
    })?;
    device.device_start()?;
    // Dropping the device hangs if the sound server has stopped, so it lives until the process ends.
    loop {
        std::thread::park();
    }
}
