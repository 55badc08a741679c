import { css } from "lit";

/** The look of `<formicary-world>`, with the classes that painters' captions may use. */
export const worldStyles = css`
  :host {
    display: block;
    position: relative;
    overflow: hidden;
    font: 12px / 1.35 var(--formicary-font, system-ui, sans-serif);
  }
  :host([hidden]) {
    display: none;
  }
  /* Gives the element a height where the page gives it none. */
  .strut {
    width: 100%;
    max-height: 88vh;
  }
  canvas,
  .pane,
  .touch {
    position: absolute;
    top: 0;
    left: 0;
  }
  .touch {
    inset: 0;
    cursor: grab;
    outline: none;
    touch-action: pan-x pan-y;
    user-select: none;
    -webkit-user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  .touch:active {
    cursor: grabbing;
  }
  .touch.aiming {
    cursor: crosshair;
  }
  .touch.greedy {
    touch-action: none;
  }
  .touch:focus-visible,
  button:focus-visible {
    outline: 2px solid var(--formicary-accent, #f2b134);
    outline-offset: -2px;
  }
  .caption,
  .zoom,
  .keys {
    position: absolute;
    box-sizing: border-box;
    max-width: calc(100% - 16px);
    margin: 0;
    border-radius: 7px;
    background: #14100cc4;
    color: #f6eedd;
  }
  .caption,
  .keys {
    top: 8px;
    left: 8px;
    padding: 4px 9px;
    pointer-events: none;
    font-variant-numeric: tabular-nums;
  }
  .caption b {
    font-weight: 600;
  }
  .caption.foot,
  .keys {
    top: auto;
    bottom: 8px;
    max-width: calc(100% - 54px);
    font-size: 11px;
  }
  .keys {
    display: none;
    background: #14100c;
  }
  .touch:focus-visible ~ .keys {
    display: block;
  }
  .touch:focus-visible ~ .foot {
    display: none;
  }
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    padding: 2px;
    pointer-events: auto;
  }
  .zoom {
    right: 8px;
    bottom: 8px;
    display: grid;
  }
  .zoom.away {
    display: none;
  }
  .pane + .pane:not(:hover, :focus-within) .zoom {
    opacity: 0;
  }
  .pane {
    container-type: size;
  }
  /* In a low pane the buttons lie along its foot, beneath any message over its top. */
  @container (max-height: 20em) {
    .zoom {
      grid-auto-flow: column;
    }
    .caption.foot:not(.choices) {
      display: none;
    }
    .choices.foot,
    .keys {
      max-width: calc(100% - 110px);
    }
  }
  @container (max-height: 12em) {
    .caption:not(.choices) {
      display: none;
    }
  }
  /* Here even the buttons would cover a followed turtle. Pinching and the keys still zoom. */
  @container (max-height: 10em) {
    .zoom {
      visibility: hidden;
    }
  }
  @container (max-width: 21em) {
    .caption.foot:not(.choices) {
      display: none;
    }
  }
  /* Half of a phone's width has room for the picture alone. */
  @container (max-width: 17em) {
    .caption:not(.choices) {
      display: none;
    }
    .pane:not(:hover, :focus-within) .zoom {
      opacity: 0;
    }
  }
  button {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-width: 28px;
    height: 28px;
    padding: 0 6px;
    border: 0;
    border-radius: 6px;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  button:hover,
  button[aria-pressed="true"] {
    background: #ffffff2b;
  }
  button i {
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
  .spoken {
    position: absolute;
    top: 0;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
`;
