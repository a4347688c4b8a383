//! What differs between Linux, Windows, macOS and a page, as far as that shows without being there.

use std::time::Duration;

use strum::VariantArray;
use surefoot::controller::Kind;
use surefoot::level::{LevelOrigin, TUNABLES};
use surefoot::play::{Action, Bindings, Graphics, Key, LaunchOptions, Page, Platform, Quality};
use surefoot::window::desktop::{Pacing, fitted_size};
use surefoot::window::text_scale;

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

fn seat_at(folder: &Folder, platform: Platform) -> Harness {
    Harness::launch(
        folder,
        LaunchOptions {
            platform,
            ..Harness::level(folder, &short_level("A"))
        },
    )
}

fn offers(harness: &Harness, page: Page, word: &str) -> bool {
    harness
        .app
        .rows(page)
        .iter()
        .any(|row| row.label.contains(word))
}

#[test]
fn the_azerty_preset_is_offered_only_on_linux_and_quit_only_on_a_desktop() {
    let folder = Folder::new();
    for (platform, has_azerty, has_quit) in [
        (Platform::desktop("linux"), true, true),
        (Platform::desktop("windows"), false, true),
        (Platform::desktop("macos"), false, true),
        (Platform::BROWSER, false, false),
    ] {
        let harness = seat_at(&folder, platform);
        assert_eq!(offers(&harness, Page::Keys, "AZERTY"), has_azerty);
        assert_eq!(offers(&harness, Page::Pause, "Quit"), has_quit);
        assert_eq!(offers(&harness, Page::Title, "Quit"), has_quit);
    }
}

#[test]
fn a_copy_claims_the_clipboard_only_where_there_is_one() {
    let folder = Folder::new();
    for (system, notice) in [
        ("macos", "to the terminal"),
        ("windows", "to the clipboard and the terminal"),
    ] {
        let mut harness = seat_at(&folder, Platform::desktop(system));
        harness.tap("F5 Up Up Enter Down");
        harness.tap(&("Down ".repeat(TUNABLES.len()) + "Enter"));
        harness.is_told(notice);
    }
}

#[test]
fn every_action_has_a_key_on_a_russian_or_czech_layout_and_one_on_a_mac_laptop() {
    let bindings = Bindings::default();
    let is_typed = |key: &Key| {
        key.label().len() == 1
            || ["Comma", "Period", "LeftBracket", "RightBracket"].contains(&key.name())
    };
    let needs_fn = |key: &Key| {
        let is_f_key = key.name().starts_with('F') && key.name().len() > 1;
        is_f_key
            || ["Kp", "Page", "Home", "End", "Insert", "Delete"]
                .iter()
                .any(|start| key.name().starts_with(start))
    };
    for &action in Action::VARIANTS {
        let keys: Vec<Key> = Key::bindable()
            .filter(|&key| bindings.action(key) == Some(action))
            .collect();
        assert!(!keys.iter().all(is_typed), "{action:?}");
        assert!(!keys.iter().all(needs_fn), "{action:?}");
    }
}

#[test]
fn renderers_are_told_apart_by_their_names() {
    for name in [
        "NVIDIA GeForce RTX 4070/PCIe/SSE2",
        "AMD Radeon RX 6700 XT (navi22, LLVM 15.0.6, DRM 3.49)",
        "ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "Apple GPU",
    ] {
        assert_eq!(Graphics::of(name), Graphics::Hardware, "{name}");
    }
    for name in [
        "llvmpipe (LLVM 15.0.6, 256 bits)",
        "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
        "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)",
        "ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "Apple Software Renderer",
    ] {
        assert_eq!(Graphics::of(name), Graphics::Software, "{name}");
    }
}

#[test]
fn a_gpu_starts_with_smooth_edges_and_high_quality_unless_the_settings_file_says_otherwise() {
    use Graphics::{Hardware, Software};
    for (graphics, file, expected) in [
        (Hardware, "", (Quality::High, true)),
        (Software, "", (Quality::Normal, false)),
        (Hardware, "volume = 10", (Quality::High, true)),
        (Hardware, "smooth_edges = false", (Quality::High, false)),
        (Hardware, "quality = 'normal'", (Quality::Normal, true)),
        (Software, "smooth_edges = true", (Quality::Normal, true)),
    ] {
        let folder = Folder::new();
        if !file.is_empty() {
            folder.write("config/settings.toml", file);
        }
        let mut harness = seat_at(&folder, Platform::default());
        harness.app.set_graphics(graphics);
        let shown = |harness: &Harness| {
            let preferences = &harness.app.preferences;
            (preferences.quality, preferences.smooth_edges)
        };
        assert_eq!(shown(&harness), expected, "{graphics:?} with {file:?}");

        // A change of another setting reads and writes the file.
        let volume = harness.app.preferences.volume;
        harness.tap("Escape");
        harness.pick("Settings");
        harness.tap("Right");
        assert_ne!(harness.app.preferences.volume, volume);
        assert_eq!(shown(&harness), expected, "{graphics:?} with {file:?}");
    }
}

#[test]
fn only_a_software_renderer_sleeps_for_longer_than_a_frame() {
    let one_frame = Duration::from_secs(1) / 120;
    for is_paused in [false, true] {
        let untouched = |graphics| Pacing {
            graphics,
            is_paused,
            since_key: Duration::from_secs(30),
        };
        for cost in [0, 1, 5, 30].map(Duration::from_millis) {
            assert!(untouched(Graphics::Hardware).sleep_after(cost) < one_frame);
            assert!(untouched(Graphics::Software).sleep_after(cost) > one_frame);
        }
    }
    let playing = Pacing {
        graphics: Graphics::Hardware,
        is_paused: false,
        since_key: Duration::ZERO,
    };
    assert!(playing.sleep_after(Duration::from_secs(1) / 500).is_zero());
}

#[test]
fn the_window_grows_with_the_displays_scale_as_far_as_it_fits() {
    assert_eq!(fitted_size(2.0, [3840, 2160]), [2560, 1440]);
    assert_eq!(fitted_size(1.5, [1920, 1080]), [1632, 918]);
    // A small laptop has no room for 720 rows between a title bar and the taskbar.
    assert_eq!(fitted_size(1.0, [1366, 728]), [1100, 619]);
}

#[test]
fn dragging_the_window_to_4k_caches_about_twice_the_glyph_area_of_the_last_size() {
    let mut scales: Vec<f32> = (720..=2160)
        .map(|height| text_scale([3840.0, height as f32], [840.0, 420.0]))
        .collect();
    scales.dedup();
    let areas: Vec<f32> = scales.iter().map(|scale| scale * scale).collect();
    assert!(areas.iter().sum::<f32>() < 2.1 * areas.last().unwrap());
    assert_eq!(scales[0], 1.0);
}

#[test]
fn an_edit_that_becomes_another_file_leaves_the_body_where_it_was() {
    let folder = Folder::new();
    let mut harness = seat_at(&folder, Platform::BROWSER);
    harness.hold("S");
    harness.wait(60);
    harness.tap("Escape");
    let feet = harness.feet();
    let draft = LevelOrigin::File(folder.write("draft.toml", short_level("B")));
    harness.app.take_edit(draft.clone());
    assert_eq!(harness.level_name(), "B");
    assert_eq!(harness.page(), None);
    assert!((harness.feet() - feet).norm() < 1e-9);

    let broken = LevelOrigin::File(folder.write("broken.toml", "[spawn"));
    harness.app.go_to(broken.clone(), Some(Kind::Naive));
    harness.tap("Escape Escape");
    assert_eq!(harness.app.asked_for(), &broken);
    assert_eq!(harness.app.session.origin, draft);
    folder.write("broken.toml", short_level("C"));
    harness.app.take_edit(broken);
    assert_eq!(harness.level_name(), "C");
    assert_eq!(harness.app.session.run.game().kind(), Kind::Naive);
}
