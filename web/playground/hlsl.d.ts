declare module "*.hlsl" {
  const text: string;
  export default text;
}
