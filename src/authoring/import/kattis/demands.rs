//! The verdicts that a Kattis package expects of one of its submissions. They depend on the
//! submission's folder, such as `wrong_answer/`, and on submissions.yaml.

use globset::GlobBuilder;
use yaml_rust2::Yaml;

use super::package::words;
use super::package_keys::entries_of;

const ALL: &str = "AC WA TLE RTE";

pub struct Demands<'y> {
    /// Kattis verdict codes, such as `WA`. Every case must get one of `permitted`, and at least one
    /// case must get one of `required`.
    pub permitted: Vec<String>,
    pub required: Vec<String>,
    /// The tables in submissions.yaml whose pattern matches the submission.
    tables: Vec<&'y Yaml>,
    /// Going by its folder alone, the time limit must be long enough for this submission.
    is_timed_by_default: bool,
}

/// The default `permitted` and `required` codes of a folder.
fn usual(label: &str, is_legacy: bool) -> [Vec<String>; 2] {
    let codes = match label {
        "accepted" => ["AC", ALL],
        "wrong_answer" => ["AC WA", "WA"],
        "time_limit_exceeded" => [if is_legacy { "AC WA TLE" } else { "AC TLE" }, "TLE"],
        "run_time_error" => [if is_legacy { ALL } else { "AC RTE" }, "RTE"],
        "rejected" => [ALL, "WA TLE RTE"],
        "brute_force" => ["AC TLE RTE", "TLE RTE"],
        _ => [ALL, ALL],
    };
    codes.map(|codes| codes.split(' ').map(str::to_owned).collect())
}

/// Whether the glob pattern matches the path, or a folder that the path is in.
fn matches(pattern: &str, path: &str) -> bool {
    let glob = GlobBuilder::new(pattern).literal_separator(true).empty_alternates(true).build();
    let mut ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    glob.map(|glob| glob.compile_matcher())
        .is_ok_and(|glob| ends.any(|end| glob.is_match(&path[..end])))
}

fn opts_out(table: &Yaml) -> bool {
    table["use_for_time_limit"].as_bool() == Some(false)
}

fn forbids_time_out(permitted: &[String]) -> bool {
    !permitted.is_empty() && permitted.iter().all(|code| code != "TLE")
}

impl<'y> Demands<'y> {
    /// In submissions.yaml, a key that is exactly the folder's name replaces that folder's
    /// defaults. Any other matching pattern narrows them.
    pub fn of(settings: &'y Yaml, label: &str, name: &str, is_legacy: bool) -> Demands<'y> {
        let [mut permitted, mut required] = usual(label, is_legacy);
        for (key, list) in [("permitted", &mut permitted), ("required", &mut required)] {
            if let replaced @ Yaml::Array(_) = &settings[label][key] {
                *list = words(replaced);
            }
        }
        let is_timed_by_default =
            if is_legacy { label == "accepted" } else { forbids_time_out(&permitted) };
        let path = format!("{label}/{name}");
        let own = entries_of(settings).filter(|(pattern, _)| matches(pattern, &path));
        let tables: Vec<&Yaml> = own.map(|(_, table)| table).collect();
        for table in &tables {
            for (key, list) in [("permitted", &mut permitted), ("required", &mut required)] {
                list.retain(|code| table[key].is_badvalue() || words(&table[key]).contains(code));
            }
            match table["use_for_time_limit"].as_str() {
                Some("lower") => permitted.retain(|code| code != "TLE"),
                Some("upper") => required.retain(|code| code == "TLE"),
                _ => {}
            }
        }
        Demands { permitted, required, tables, is_timed_by_default }
    }

    pub fn is_accepted(&self) -> bool {
        self.permitted == ["AC"]
    }

    pub fn is_model(&self) -> bool {
        self.tables.iter().any(|table| table["model_solution"].as_bool() == Some(true))
    }

    /// The Kattis code of its language, if submissions.yaml states one.
    pub fn language(&self) -> Option<&'y str> {
        self.tables.iter().find_map(|table| table["language"].as_str())
    }

    /// Whether the time limit must be long enough for this submission on this case. It must if the
    /// submission is not permitted to time out, unless `use_for_time_limit` says otherwise.
    pub fn is_timed_on(&self, case: &str) -> bool {
        let parts = self.tables.iter().flat_map(|table| entries_of(table));
        let parts = parts.filter(|(pattern, table)| table.is_hash() && matches(pattern, case));
        let tables: Vec<&Yaml> = self.tables.iter().copied().chain(parts.map(|it| it.1)).collect();
        let opts_in = |table: &&Yaml| {
            table["use_for_time_limit"].as_str() == Some("lower")
                || forbids_time_out(&words(&table["permitted"])) && !opts_out(table)
        };
        tables.iter().any(opts_in)
            || self.is_timed_by_default && !tables.iter().copied().any(opts_out)
    }
}

#[cfg(test)]
mod tests {
    use yaml_rust2::YamlLoader;

    use super::*;

    #[test]
    fn a_submission_is_timed_where_it_may_not_time_out() {
        let rows = [
            ("{}", "accepted", [true, true]),
            ("{}", "wrong_answer", [true, true]),
            ("{}", "brute_force", [false, false]),
            ("accepted/a.*: {use_for_time_limit: false}", "accepted", [false, false]),
            ("accepted/b.*: {use_for_time_limit: false}", "accepted", [true, true]),
            ("accepted: {secret/big: {use_for_time_limit: false}}", "accepted", [true, false]),
            ("brute_force: {use_for_time_limit: lower}", "brute_force", [true, true]),
            ("rejected/*: {sample: {permitted: [AC]}}", "rejected", [true, false]),
            (
                "rejected/*: {permitted: [AC, WA], use_for_time_limit: false}",
                "rejected",
                [false, false],
            ),
        ];
        for (text, label, expected) in rows {
            let settings = YamlLoader::load_from_str(text).unwrap().remove(0);
            let demands = Demands::of(&settings, label, "a.txt", false);
            assert_eq!(
                ["sample/1", "secret/big/1"].map(|it| demands.is_timed_on(it)),
                expected,
                "{text}"
            );
        }
        assert!(!Demands::of(&Yaml::Null, "wrong_answer", "a.txt", true).is_timed_on("sample/1"));
    }
}
