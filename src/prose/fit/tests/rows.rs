use super::*;

#[test]
fn weighted_sums_of_cells() {
    let budget = Budget::of_steps(u64::MAX);
    let (logic, length, bits) =
        (Logic(&budget), Track::new(Digits::Unary(1)), [Track::binary(), Track::binary()]);
    let (least, everything) = (Int::MINUS_ONE, Automaton::constant(true));
    // The row 1, -1, 0, 1.
    let row: Assignment = [(length, 4.into()), (bits[0], 0b0100.into()), (bits[1], 0b1001.into())].into();
    for (modulus, weight, remainders, of_row) in [
        (2, Weight::One, vec![1], 1),
        (3, Weight::FromRight(1), vec![0], 2),
        (5, Weight::FromLeft(1), vec![0, 2], 3),
        (8, Weight::FromRight(3), vec![1], 4),
    ] {
        let sum = RowSum { modulus, weight, remainders };
        let classes = sum.classes(logic, length, &bits, &least).unwrap();
        assert_eq!(
            classes.iter().positions(|class| logic.accepts(class, &row).unwrap()).collect_vec(),
            [of_row]
        );
        let set = logic.any(sum.remainders.iter().map(|remainder| &classes[*remainder])).unwrap();
        assert_eq!(row_sum(logic, length, &bits, 3, &least, &everything, &set), Some(sum));
    }
    let no_ones = logic.is_zero(&bits[1].into()).unwrap();
    assert_eq!(row_sum(logic, length, &bits, 3, &least, &everything, &no_ones), None);
}
