import mark from "../mark.svg";

export const Brand = () => (
  <span className="brand">
    <img src={mark} alt="" width={24} height={24} />
    Heddle
  </span>
);
