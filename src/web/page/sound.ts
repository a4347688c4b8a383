// Plays the game's sounds. A browser allows no sound before the first key or click.

/** Seconds over which the volume glides. A sudden change would click. */
const VOLUME_LAG = 0.02;
/** The loudest sum of sounds that is squeezed and not clipped. */
const HEADROOM = 4;

interface Output {
  context: AudioContext;
  input: AudioNode;
  volume: GainNode;
}

export class Speaker {
  private sounds: AudioBuffer[] = [];
  private volume = 0;
  private output?: Output;

  load(sampleRate: number, sounds: number[][]): void {
    if (!("AudioContext" in window)) {
      return;
    }
    this.sounds = sounds.map((samples) => {
      const buffer = new AudioBuffer({ sampleRate, length: samples.length });
      buffer.copyToChannel(new Float32Array(samples), 0);
      return buffer;
    });
    for (const type of ["keydown", "pointerup"]) {
      window.addEventListener(type, () => this.wake(), { capture: true });
    }
  }

  setVolume(volume: number): void {
    this.volume = volume;
    this.output?.volume.gain.setTargetAtTime(volume, this.output.context.currentTime, VOLUME_LAG);
  }

  play(sound: number, pitch: number, loudness: number): void {
    if (!this.output) {
      return;
    }
    const { context, input } = this.output;
    const source = new AudioBufferSourceNode(context, { buffer: this.sounds[sound], playbackRate: pitch });
    source.connect(new GainNode(context, { gain: loudness / HEADROOM })).connect(input);
    source.start();
  }

  private wake(): void {
    this.output ??= connect(this.volume);
    if (this.output.context.state === "suspended") {
      void this.output.context.resume();
    }
  }
}

/** Many sounds at once are squeezed, as they are on the desktop. */
function connect(gain: number): Output {
  const context = new AudioContext();
  const curve = Float32Array.from({ length: 1025 }, (_, index) => Math.tanh((index / 512 - 1) * HEADROOM));
  const input = new WaveShaperNode(context, { curve });
  const volume = new GainNode(context, { gain });
  input.connect(volume).connect(context.destination);
  return { context, input, volume };
}
