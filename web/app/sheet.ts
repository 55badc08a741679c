import { nothing, type TemplateResult } from "lit";
import { query, state } from "lit/decorators.js";
import { dialogFrame, dialogStyles } from "../ui/dialog.js";
import { controls } from "../ui/theme.js";
import { StudioElement } from "./studio-element.js";

export const sheetStyles = [controls, dialogStyles];

/** A modal dialog with a heading, whose content exists only while it is open. */
export abstract class Sheet extends StudioElement {
  static override styles = sheetStyles;

  @state() private isOpen = false;
  @query("dialog") private readonly dialog!: HTMLDialogElement;

  protected abstract heading(): string;
  protected abstract content(): unknown;
  /** Gathers what the content needs. */
  protected prepare?(): Promise<void>;

  async show(): Promise<void> {
    await this.prepare?.();
    this.isOpen = true;
    await this.updateComplete;
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  protected override render(): TemplateResult {
    const onClose = (): void => {
      this.isOpen = this.dialog.open;
    };
    return dialogFrame(this.heading(), this.isOpen ? this.content() : nothing, onClose);
  }
}
