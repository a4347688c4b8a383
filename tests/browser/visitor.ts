// Someone at the page. Every test fails if the console has an error, or if the page asks another site for anything.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import type { Outcomes, PageRequest, View } from "../../src/web/page/protocol";

export const REPOSITORY = path.resolve(import.meta.dirname, "../..");
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

declare global {
  const surefoot: { run(request: PageRequest): Promise<unknown>; view(): View | undefined };
}

/** A floor with its top at `height`, and a goal a few steps ahead. */
export function yard(name: string, height = 0): string {
  return `name = ${JSON.stringify(name)}
spawn = { at = [0, 0, 0] }
goal = { at = [0, 0, -9] }
box = [{ from = [-20, -9, 20], to = [20, ${height}, -20] }]
`;
}

/** The fragment of a link to `text`, packed by other code than the page's. */
export function linkTo(text: string | Buffer): string {
  return `#level=${deflateSync(text).toString("base64url")}`;
}

export class Visitor {
  readonly complaints: string[] = [];

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" || /GL_INVALID|WebGL: /.test(message.text())) {
        this.complaints.push(message.text());
      }
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(site) && !/^(data|blob):/.test(request.url())) {
        this.complaints.push(`asked for ${request.url()}`);
      }
    });
  }

  async open(fragment = ""): Promise<void> {
    await this.page.goto(this.site + fragment);
    await expect(this.page.locator("#curtain")).toBeHidden();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await expect(this.page.locator("#curtain")).toBeHidden();
  }

  run<E extends PageRequest>(request: E): Promise<Outcomes[E["type"]]> {
    return this.page.evaluate((it) => surefoot.run(it as PageRequest), request) as Promise<Outcomes[E["type"]]>;
  }

  async feet(): Promise<{ x: number; y: number; z: number }> {
    const [x, y, z] = await this.run({ type: "feet" });
    return { x, y, z };
  }

  view(): Promise<View | undefined> {
    return this.page.evaluate(() => surefoot.view());
  }

  /** Waits until the game's view has all of `expected`. */
  async sees(expected: Partial<View>): Promise<void> {
    await expect.poll(async () => (await this.view()) ?? {}).toMatchObject(expected);
  }

  /** Taps keys, each in a frame of its own. */
  async tap(keys: string): Promise<void> {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.feet();
    }
  }

  /** Holds `key` until `isThere` is true of the feet. */
  async walk(key: string, isThere: (feet: { x: number; y: number; z: number }) => boolean): Promise<void> {
    await this.page.keyboard.down(key);
    await expect.poll(async () => isThere(await this.feet()), { intervals: [0] }).toBe(true);
    await this.page.keyboard.up(key);
  }

  /** Types over all that the editor holds. */
  async write(text: string): Promise<void> {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "The level's text" });
  }

  get notice() {
    return this.page.locator("#notice");
  }

  click(name: string): Promise<void> {
    return this.page.getByRole("button", { name }).click();
  }

  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(() => ({ ...localStorage }));
  }
}

/** Serves the site from a folder below the root, as a host of many pages would. */
function serve(request: http.IncomingMessage, response: http.ServerResponse): void {
  const name = /^\/game\/((?:\w+\/)?[\w.-]*)$/.exec(request.url ?? "")?.[1];
  const file = path.join(REPOSITORY, "target/web", name || "index.html");
  if (name === undefined || !fs.existsSync(file)) {
    response.writeHead(404).end();
    return;
  }
  response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
  response.end(fs.readFileSync(file));
}

export const test = base.extend<{ site: string; visitor: Visitor }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads from the pattern which fixtures are needed.
  site: async ({}, use) => {
    const server = http.createServer(serve).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/game/`);
    server.close();
    server.closeAllConnections();
  },
  visitor: async ({ page, site }, use) => {
    const visitor = new Visitor(page, site);
    await use(visitor);
    expect(visitor.complaints).toEqual([]);
  },
});
