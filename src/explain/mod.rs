pub mod document;
use crate::answer::*;
use crate::model::Family;
pub fn written(span: crate::base::diagnostic::Span, source: &str) -> String {
    span.text(source).into()
}
pub fn formula(_: &crate::language::syntax::Question, _: &Verified) -> Option<String> {
    None
}
pub fn restatement<'a>(_: &'a Family<'a>, _: &[Verdict]) -> document::Document {
    vec![]
}
pub fn proof<'a>(
    _: &'a Family<'a>,
    _: &[Verdict],
    _: Option<&Survey>,
    _: Option<&Result<Elimination, String>>,
) -> document::Document {
    vec![]
}
