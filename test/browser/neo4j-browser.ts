import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Page } from "playwright-core";

/** Neo4j Browser, worked as a person would work it. */
export class Neo4jBrowser {
  constructor(readonly page: Page) {}

  async logIn(address: string, password: string) {
    await this.page.goto(address);
    await this.page.getByTestId("password").fill(password);
    await this.page.getByTestId("connect").click();
    await this.page.getByText("You are connected").waitFor();
  }

  async drop(path: string) {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      { name: basename(path), bytes: [...readFileSync(path)] },
    );
    await this.page.locator(".filedrop").dispatchEvent("drop", { dataTransfer });
  }

  async run(command: string) {
    await this.page.locator("#monaco-main-editor").click();
    await this.page.keyboard.insertText(command);
    await this.page.getByTestId("editor-Run").click();
    await this.page.getByTestId("frameCommand").filter({ hasText: command }).first().waitFor();
  }

  async openFavourites(folder: string) {
    await this.page.getByTestId("navigationFavorites").click();
    await this.page.getByTestId(`expandFolder-${folder}`).click();
    return this.page.getByTestId(`savedScriptsFolder-${folder}`).getByTestId(/^scriptTitle-/);
  }

  async runFavourite(title: string) {
    await this.page.getByTestId(`scriptTitle-${title}`).click();
    await this.page.getByTestId("editor-Run").click();
  }
}
