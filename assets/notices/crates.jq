# Lists each linked crate with its copyright lines, and then each licence text once.
# The input is the crates. $files has their licence files, and $mit the MIT licence.

def part: "\n\n\(.)\n\("=" * length)\n";

def lines: split("\n") | map(sub("\\s+$"; ""));

# Not a sentence about copyright, nor the blank form in the Apache licence.
def is_copyright:
    test("^\\s*(Copyright (\\([cC]\\)|©|[0-9]{4}|[A-Z][a-z]+ [A-Z])|©)") and (test("[\\[{]yyyy") | not);

def copyrights: lines | map(select(is_copyright) | sub("^\\s+"; ""));

def terms: lines | map(select(is_copyright | not)) | join("\n") | sub("^\n+"; "") | sub("\n+$"; "");

# Texts that differ only in layout, or in the MIT licence's heading, are one.
def wording: ascii_downcase | [scan("[a-z0-9]+")] | join(" ") | sub("^(the )?mit license( mit)? "; "");

# It stands in full among xsolve's own licences.
def is_apache: contains("TERMS AND CONDITIONS FOR USE, REPRODUCTION") and (contains("LLVM") | not);

def with_notices:
    . as $crate
    | [$files[] | select(.folder == $crate.folder).text] as $texts
    # Some crates name the MIT licence, and ship no copy of it.
    | (if .license | contains("MIT") then [$mit] else [] end) as $named
    | (if any($texts[]; contains("Permission is hereby granted")) then [] else $named end) as $unshipped
    | .copyrights = ([$texts[] | copyrights[]] | unique)
    | .texts = [($texts + $unshipped)[] | select(is_apache | not) | terms | select(. != "") | {text: ., wording: wording}];

def holders:
    if .copyrights != [] then .copyrights[]
    elif .authors != [] then "By \(.authors | map(sub(" *<.*"; "")) | join(", "))"
    else "By the authors of \(.name)"
    end;

sort_by(.name, .version)
| map(select(.is_linked | not)) as $others
| map(select(.is_linked) | with_notices) as $linked
| ([$linked[].texts[]] | group_by(.wording) | sort_by(-length) | map(.[0])) as $texts
| ($texts | map(.wording)) as $wordings
| ("Crates" | part),
  "These are linked into the binary or the Python package, on some system and with some features. The Apache License 2.0",
  "is above, and the numbered texts are below. The crate cadical includes the C++ of the SAT solver CaDiCaL.",
  ($linked[]
      | ([.texts[].wording as $wording | $wordings | index([$wording]) + 1] | unique | join(", ")) as $numbers
      | "\n\(.name) \(.version): \(.license)",
        "    \(holders)",
        (select($numbers != "") | "    Texts: \($numbers)")),
  ($texts | to_entries[] | ("Text \(.key + 1)" | part), .value.text),
  ("Crates that are not included" | part),
  "These are in Cargo.lock, but are linked into neither.\n",
  ($others[] | "\(.name) \(.version)")
