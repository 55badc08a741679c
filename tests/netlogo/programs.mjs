// Random NetLogo programs. Their variables hold anything, so many commands fail as they run.

import fc from "fast-check";

/** Each kind of code, and its forms. A name in braces stands for more code of that kind,
 * which with a plus uses the new input where it would have used `b`. */
const GRAMMAR = {
  number: [
    ["0", "1", "2.5", "-3", "who", "xcor", "pxcor", "heat", "(random 5)", "(random-float 2)"],
    ["({number} + {number})", "({number} * {number} - {number})", "({number} / {number})"],
    ["({number} mod 3)", "(abs {number})", "(count {set})", "(length {list})", "(sum {list})"],
    ["(sum [ heat ] of neighbors4)", "(distance {agent})", "(twice {number})", "{variable}"],
    ["(ifelse-value {truth} [ {number} ] [ {value} ])", "(reduce + fput 1 {list})"],
    ["(sqrt {number})", "(int {number})", "(random-float {number})", "(dx + dy)", "{calm}"],
    ["(min list {number} {value})", "(max list {value} {number})", "(either {value} {truth})"],
    ["(sum [ [ who ] of other-end ] of my-links)", "(count turtles-on {agent})"],
    ["(scale-color red {number} {number} {number})", "(scale-color 47 {variable} 2 -1)"],
  ],
  /** A number that a turtle or a patch can mostly work out without a draw. */
  calm: [
    ["1", "pxcor", "pycor", "heat", "cold", "(count turtles-here)", "(count other ants-here)"],
    ["({calm} + {calm})", "({calm} / {calm})", "(twice {calm})", "(either {calm} ({calm} > 0))"],
    ["(sum [ cold ] of neighbors)", "(count neighbors4 with [ heat > {calm} ])", "(random 3)"],
    ["([ {calm} ] of patch-at 1 0)", "(count turtles in-radius 3 with [ size > {calm} ])"],
  ],
  /** What many agents are asked at once. Often their order does not matter. */
  chore: [
    ["set heat heat + 1", "set size size + 1", "set pcolor pxcor"],
    ["set heat {calm}", "set cold {calm}", "set own {calm}", "set size {calm}", "set g {calm}"],
    ["if {calm} > 1 [ {chore} ]", "{chore} {chore}", "if {calm} = 0 [ stop ]", "chill {calm}"],
    ["let NEW {calm} set cold cold + 1", "set n n * 2 mod 101 + {calm}"],
  ],
  truth: [
    ["true", "false", "(random 2 = 0)", "(g = nobody)"],
    ["({number} < {number})", "({value} = {value})", "({variable} > {variable})"],
    ["(any? {set})", "(count {set} > 0)", "(all? {turtles} [ {truth} ])", "(not {truth})"],
    ["({truth} and {truth})", "({truth} or {truth})", "(member? {agent} {set})"],
  ],
  turtles: [
    ["turtles", "ants", "turtles-here", "link-neighbors", "(turtles-on neighbors)"],
    ["({turtles} with [ {truth} ])", "(other {turtles})", "({turtles} in-radius 2)"],
    ["(up-to-n-of 2 {turtles})", "({turtles} with-max [ {number} ])", "(turtle-set {agent} ants)"],
  ],
  set: [
    ["neighbors", "my-links", "ants"],
    ["{turtles}", "{turtles}", "(neighbors4 with [ heat > 0 ])", "(other patches in-radius 1)"],
  ],
  agent: [
    ["self", "myself", "patch-here", "(turtle 1)", "(patch-ahead 1)"],
    ["(one-of {set})", "(one-of {turtles})", "(min-one-of {turtles} [ {number} ])", "{variable}"],
  ],
  list: [
    ["[ 1 2 3 ]", "[]", "(list who xcor)"],
    ["([ {number} ] of {turtles})", "(lput {value} {list})", "(list {value} {value})"],
    ["(map [ NEW -> {value+} ] {list})", "(filter [ -> {truth} ] {list})", "(sort {set})"],
    ["(n-values 2 [ NEW -> {number+} ])", "(sort-on [ {number} ] {turtles})", "{variable}"],
  ],
  value: [
    ["nobody", '"a"', "1", "g", "own"],
    ["{number}", "{truth}", "{set}", "{agent}", "{list}", "(word {value} 1)", "[ -> {value} ]"],
    ["([ own ] of {variable})", "([ {value} ] of one-of {turtles})", "(runresult {variable})"],
  ],
  variable: [["g", "own", "a", "b"], ["a"]],
  command: [
    ["fd 1", "rt random 90", "set heat heat + 1", "set breed ants"],
    ["set {variable} {value}", "set a {number}", "set own {value}", "set g {value}"],
    ["set color {number}", "set load {value}", "fd {number}", "move-to {agent}"],
    ["if {truth} [ {commands} ]", "ifelse {truth} [ {commands} ] [ {commands} ]"],
    ["ask other {turtles} [ {commands} ]", "ask one-of {turtles} [ {commands} ]"],
    ["repeat 2 [ {commands} ]", "foreach {list} [ NEW -> {commands+} ]", "let NEW {value}"],
    ["if count turtles < 9 [ hatch 1 [ {commands} ] ]", "if random 6 = 0 [ die ]"],
    ["if {truth} [ stop ]", "create-links-with other {turtles}", "run [ -> {commands} ]"],
    ["carefully [ {commands} ] [ set errors errors + 1 ]", "with-local-randomness [ {commands} ]"],
    ["rt {variable}", "lt {number} * 200", "set heading {number} * 200", "roam {number}"],
    ["ask my-links [ set thickness 1 tie ]", "set size {number}", "set hidden? {value}"],
  ],
  commands: [["fd 0.5"], ["{command} {command}", "{command} {command} {command}"]],
};

/** Writes code of a kind. `pick(count)` chooses among forms. */
function write(kind, depth, pick, names) {
  const [leaves, ...branches] = GRAMMAR[kind];
  const forms = depth <= 0 || pick(5) === 0 ? leaves : branches.flat();
  const form = forms[pick(forms.length)];
  const fresh = `v${names.count++}`;
  return form.replace("NEW", fresh).replace(/\{(\w+)(\+?)\}/g, (_, inner, plus) => {
    const code = write(inner, depth - 1, pick, names);
    return plus ? code.replace(/\bb\b/g, fresh) : code;
  });
}

function programFrom(choices) {
  let next = 0;
  const [pick, names] = [(count) => choices[next++ % choices.length] % count, { count: 0 }];
  const attempt = (code) => `carefully [ ${code} ] [ set errors errors + 1 ]`;
  const commands = Array.from({ length: 6 }, () => attempt(write("command", 5, pick, names)));
  const ask = (agents) => attempt(`ask ${agents} [ ${write("chore", 3, pick, names)} ]`);
  const askPatches = (patches) => ask(patches).replace(/\b(size|own)\b/g, "cold");
  const chores = [
    ...["patches", "patches with [ pxcor > 0 ]"].map(askPatches),
    ...["crowd", "turtles"].map(ask),
  ];
  return `breed [ ants ant ] globals [ g errors crowd ] turtles-own [ own ] ants-own [ load ]
    patches-own [ heat cold ]
    to-report twice [ x ] report x * 2 end
    to-report either [ x first? ] if first? [ report x ] if x != 0 [ report 1 / x ] end
    to chill [ x ] if x > 2 [ stop ] set cold cold - x end
    to roam [ x ] if x > 3 [ die ] if x < 0 [ stop ] fd 1 rt 10 / x if x > 1 [ roam x - 1 ] end
    to setup crt 3 [ fd 1 ] create-ants 3 [ set own one-of turtles ] end
    to act let a 1 let b own ${commands.join("\n")} roam 0.5 + who mod 4 set g list a b end
    to work
      let n 1 let first-new max fput 0 [ who + 1 ] of turtles
      crt 20 [ fd random 5 ] set crowd turtles with [ who >= first-new ]
      ask n-of 2 crowd [ die ] ${chores.join("\n")} ask crowd [ die ] set g list n g
    end
    to go ask turtles [ act ] work end
    to go-in-turns ask-concurrent turtles [ act ] end`;
}

export const programs = fc
  .array(fc.noBias(fc.nat(9999)), { minLength: 200, maxLength: 200 })
  .map(programFrom);
