//! Writes a tree back as YAML: on one line where it can be, and in blocks around text of several lines.

use super::node::Node;
use super::walk::Value;
use crate::error::is_control;

/// Plain where any YAML reader would take it as written; else in quotes.
pub fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_alphanumeric())
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " -_.+*/%()<>=!".contains(c))
        && (text.parse::<f64>().is_err()
            || text.parse::<i64>().is_ok_and(|number| number.to_string() == text))
        && !["null", "no", "yes", "on", "off"].contains(&text.to_lowercase().as_str());
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    if is_plain { text.to_owned() } else { format!("\"{}\"", text.chars().map(escaped).collect::<String>()) }
}

fn needs_escape(c: char) -> bool {
    is_control(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub fn flow(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => scalar(text),
        Value::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Map(pairs) => {
            let pairs: Vec<String> =
                pairs.iter().map(|(key, value)| format!("{}: {}", flow(key), flow(value))).collect();
            format!("{{{}}}", pairs.join(", "))
        }
    }
}

fn has_lines(node: &Node) -> bool {
    let is_block =
        |text: &str| text.trim().contains('\n') && !text.contains(|c| c != '\n' && needs_escape(c));
    node.as_text().is_some_and(is_block) || node.pairs().iter().any(|(_, value)| has_lines(value))
}

/// Writes what follows `key:` or `-`, to the end of its last line. Further lines get `indent` spaces.
pub fn write_value(out: &mut String, node: &Node, indent: usize) {
    let margin = " ".repeat(indent);
    if !has_lines(node) {
        *out += &format!(" {}\n", flow(node));
    } else if let Some(text) = node.as_text() {
        *out += " |\n";
        out.extend(text.trim().lines().map(|line| format!("{margin}{}\n", line.trim())));
    } else {
        for (index, (key, value)) in node.pairs().iter().enumerate() {
            *out += if index == 0 && out.ends_with('-') {
                " "
            } else if index == 0 {
                "\n"
            } else {
                ""
            };
            *out += &format!("{}{}:", if out.ends_with(' ') { "" } else { &margin }, flow(key));
            write_value(out, value, indent + 2);
        }
    }
}
